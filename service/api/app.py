"""The FastAPI application."""

from importlib.metadata import version

from fastapi import FastAPI

from service.api import (
    analysis_routes,
    audit_routes,
    control_routes,
    device_routes,
    finding_routes,
    game_routes,
    installation_routes,
    member_routes,
    monitoring,
    notebook_routes,
    questionnaire_routes,
    scenario_routes,
    seat_routes,
    stream,
    study_routes,
)
from service.api.limits import RequestLimits
from service.api.problems import documented, explain_errors
from service.api.subscriptions import Subscriptions
from service.api.throttle import Throttle
from service.application import Whitecell

GAME_ROUTES = (
    game_routes.routes,
    stream.routes,
    control_routes.routes,
    device_routes.routes,
    seat_routes.routes,
    member_routes.routes,
    notebook_routes.routes,
    questionnaire_routes.routes,
    analysis_routes.routes,
)


def create_api(whitecell: Whitecell, subscriptions: Subscriptions) -> FastAPI:
    api = FastAPI(
        title="whitecell",
        summary="Event-sourced adjudication for tabletop and seminar wargames",
        version=version("whitecell"),
        # The stock reference pages load their scripts from the internet.
        docs_url=None,
        redoc_url=None,
        # A client that forgets its Content-Type still means JSON.
        strict_content_type=False,
        responses=documented(401, 403, 404, 413, 422, 429, 503),
    )
    api.state.whitecell, api.state.subscriptions = whitecell, subscriptions
    api.state.throttle = Throttle()
    api.state.metrics = monitoring.Metrics(whitecell, subscriptions)
    api.add_middleware(RequestLimits)
    api.add_middleware(monitoring.Watched, api.state.metrics)
    explain_errors(api)
    for routes in GAME_ROUTES:
        api.include_router(routes, prefix="/v1/games/{id}")
    api.include_router(installation_routes.routes)
    api.include_router(scenario_routes.routes)
    api.include_router(audit_routes.routes)
    api.include_router(analysis_routes.admin)
    api.include_router(study_routes.routes)
    api.include_router(finding_routes.routes)
    api.include_router(monitoring.routes)
    return api
