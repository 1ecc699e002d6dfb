"""The FastAPI application."""

from importlib.metadata import version

from fastapi import FastAPI

from service.api import game_routes, installation_routes, seat_routes, stream
from service.api.limits import BodyLimit
from service.api.problems import explain_errors
from service.api.stream import Bell
from service.application import Whitecell


def create_api(whitecell: Whitecell, bell: Bell) -> FastAPI:
    api = FastAPI(
        title="whitecell",
        summary="Event-sourced adjudication for tabletop and seminar wargames",
        version=version("whitecell"),
        redoc_url=None,
        # A client that forgets its Content-Type still means JSON.
        strict_content_type=False,
    )
    api.state.whitecell, api.state.bell = whitecell, bell
    api.add_middleware(BodyLimit)
    explain_errors(api)
    api.include_router(game_routes.routes)
    api.include_router(stream.routes)
    api.include_router(seat_routes.routes)
    api.include_router(installation_routes.admin)
    api.include_router(installation_routes.health)
    return api
