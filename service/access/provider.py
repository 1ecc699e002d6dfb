"""The organisation's OpenID Connect provider, by way of Authlib, which checks all that it says."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from authlib.common.errors import AuthlibBaseError
from authlib.integrations.starlette_client import OAuth
from httpx2 import HTTPError
from starlette.requests import Request
from starlette.responses import Response

from domain.errors import shortened
from service.errors import Unauthenticated, Unavailable
from service.settings import ProviderSettings

log = logging.getLogger(__name__)


class Provider:
    def __init__(self, settings: ProviderSettings) -> None:
        self._client: Any = OAuth().register(
            "provider",
            server_metadata_url=f"{settings.issuer}/.well-known/openid-configuration",
            client_id=settings.client_id,
            client_secret=settings.client_secret,
            client_kwargs={"scope": f"openid {settings.scopes}", "code_challenge_method": "S256"},
        )

    async def send_to_sign_in(self, request: Request, back_to: str) -> Response:
        with _explained():
            redirect: Response = await self._client.authorize_redirect(request, back_to)
            return redirect

    async def claims_on_return(self, request: Request) -> dict[str, Any]:
        """Some providers put names and groups in the ID token, and others must be asked."""
        with _explained():
            token = await self._client.authorize_access_token(request)
            if "id_token" not in token:
                raise Unauthenticated("The provider did not say who you are.")
            can_be_asked = "userinfo_endpoint" in await self._client.load_server_metadata()
            more = await self._client.userinfo(token=token) if can_be_asked else {}
            return {**more, **token["userinfo"]}


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except AuthlibBaseError as error:
        why = shortened(str(error.error))
        raise Unauthenticated(f"You have not been signed in ({why}). Try again.") from None
    except (HTTPError, ValueError) as error:
        log.warning("The sign-in provider failed: %s", type(error).__name__)
        raise Unavailable("Your organisation's sign-in service can't be reached.") from None
