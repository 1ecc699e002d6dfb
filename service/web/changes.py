"""Tells an open page that its game has changed.

It is a WebSocket because a browser allows a server only six open requests, whatever the pages.
"""

import asyncio
from contextlib import suppress

from eventsourcing.persistence import PersistenceError
from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from fastapi.concurrency import run_in_threadpool

from domain.errors import Refusal
from service.api.callers import After, Credentials, GameId
from service.api.stream import news_for

routes = APIRouter()


@routes.websocket("/changes")
async def changes(socket: WebSocket, game: GameId, after: After = 0) -> None:
    credentials = Credentials(socket, socket.app.state.whitecell, None)
    await socket.accept()
    telling = asyncio.create_task(_tell(socket, credentials, game, after))
    try:
        await socket.receive()  # A page says nothing until it leaves.
    finally:
        telling.cancel()


async def _tell(socket: WebSocket, credentials: Credentials, game: str, after: int) -> None:
    with suppress(WebSocketDisconnect):
        with suppress(Refusal, PersistenceError):  # The page asks again, and is told why.
            caller = await run_in_threadpool(credentials.admit, game)
            with socket.app.state.bell.listening(game, caller.seat) as listener:
                async for news in news_for(credentials, caller.viewer, listener, after):
                    await socket.send_text("changed" if news else "quiet")
        await socket.close()
