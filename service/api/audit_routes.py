"""Routes about records from anywhere."""

from fastapi import APIRouter

from service.api.callers import ADMIN_ONLY, App
from service.api.models import ServerKey
from service.api.problems import documented

routes = APIRouter(
    prefix="/v1", tags=["Audit"], dependencies=[ADMIN_ONLY], responses=documented(401, 503)
)


@routes.get("/key")
def verifier_key(app: App) -> ServerKey:
    """The public key that this installation's records are checked with."""
    return ServerKey(key=str(app.key))
