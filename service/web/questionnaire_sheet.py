"""What a study asks of a member, for their page."""

from fastapi import APIRouter

from projections.views.markdown import markdown_html
from service.api.callers import App, Seated
from service.studies.questionnaires import Asked

routes = APIRouter()


@routes.get("/questionnaires")
def asked(app: App, caller: Seated) -> Asked:
    """As the API gives it, but with the consent in HTML."""
    found = app.questionnaires.asked_of(caller)
    return found.model_copy(update={"consent": str(markdown_html(found.consent))})
