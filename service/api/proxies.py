"""Plain HTTP is only for this machine, and for the proxies that the operator has declared."""

from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from domain.errors import Forbidden
from service.api.problems import response_to
from service.runtime.sockets import is_only_this_machine

_ASKED_OF_EACH_NODE = ("/healthz", "/readyz", "/metrics")


class BehindProxies:
    def __init__(self, app: ASGIApp, proxies: str | None) -> None:
        self._forwarded = ProxyHeadersMiddleware(app, proxies or "127.0.0.1,::1")  # type: ignore[arg-type]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["scheme"] == "http" and self._goes_round(scope):
            refusal = Forbidden("This port is only for the proxy. Use the server's https address.")
            await response_to(refusal)(scope, receive, send)
        else:
            await self._forwarded(scope, receive, send)  # type: ignore[arg-type]

    def _goes_round(self, scope: Scope) -> bool:
        peer = scope["client"][0] if scope["client"] else ""
        is_expected = peer in self._forwarded.trusted_hosts or is_only_this_machine(peer)
        return not (is_expected or scope["path"] in _ASKED_OF_EACH_NODE)
