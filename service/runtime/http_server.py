"""One uvicorn for all of a node's sockets, each with TLS or without."""

import asyncio
import socket
from collections.abc import Callable
from functools import partial
from ssl import SSLContext

import uvicorn
from starlette.types import ASGIApp

_GRACE_SECONDS = 5
_STALLED_SECONDS = 1


class HttpServer(uvicorn.Server):
    """Lets requests finish when it is told to stop, but waits for no stream."""

    def __init__(self, app: ASGIApp, end_streams: Callable[[], None]) -> None:
        config = uvicorn.Config(
            app,
            ws="none",
            log_config=None,
            access_log=False,  # It would write whole addresses, which may hold anything.
            proxy_headers=False,  # `service.api.proxies` reads them.
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        super().__init__(config)
        self._end_streams = end_streams
        self._unserved: list[tuple[socket.socket, SSLContext | None]] = []

    def add(self, listener: socket.socket, tls: SSLContext | None = None) -> None:
        """Before it runs, or while it does."""
        self._unserved.append((listener, tls))

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets or [])  # With None, it would open a port of its own.

    async def on_tick(self, counter: int) -> bool:
        while self._unserved:
            await self._serve_on(*self._unserved.pop())
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._end_streams()
        asyncio.get_running_loop().call_later(_STALLED_SECONDS, self._drop_stalled_readers)
        await super().shutdown(sockets)

    async def _serve_on(self, listener: socket.socket, tls: SSLContext | None) -> None:
        protocol: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        connection = partial(
            protocol,
            config=self.config,
            server_state=self.server_state,
            app_state=self.lifespan.state,
        )
        loop, backlog = asyncio.get_running_loop(), self.config.backlog
        serving = await loop.create_server(connection, sock=listener, ssl=tls, backlog=backlog)
        self.servers.append(serving)

    def _drop_stalled_readers(self) -> None:
        """A TLS connection that is closing waits for a goodbye, which no sleeping phone sends."""
        for transport in [each.transport for each in self.server_state.connections]:
            if transport.is_closing() or transport.get_write_buffer_size():
                transport.abort()
