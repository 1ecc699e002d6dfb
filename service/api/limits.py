"""Refuses an oversized body before it has been read."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from service.api.problems import response_to
from service.errors import TooLarge

MAX_BODY_BYTES = 500_000


class BodyLimit:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] in ("GET", "HEAD"):
            await self._app(scope, receive, send)
            return
        body = bytearray()
        while True:
            message = await receive()
            body += message.get("body", b"")
            if len(body) > MAX_BODY_BYTES:
                refusal = TooLarge(f"A request's body may be at most {MAX_BODY_BYTES:,} bytes.")
                await response_to(refusal)(scope, receive, send)
                return
            if message["type"] == "http.disconnect":
                return
            if not message.get("more_body"):
                break
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        await self._app(scope, receive_again, send)
