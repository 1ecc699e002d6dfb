"""Routes for what a study asks of a game's members. Nobody at the table can read the answers."""

from typing import Annotated

from fastapi import APIRouter, Body
from pydantic import StrictBool

from domain.values import Data, Name
from service.api.callers import App, Seated
from service.api.problems import documented
from service.studies.questionnaires import Asked

routes = APIRouter(tags=["Studies"])


@routes.get("/questionnaires")
def asked(app: App, caller: Seated) -> Asked:
    return app.questionnaires.asked_of(caller)


@routes.put("/consent")
def consent(app: App, caller: Seated, agrees: Annotated[StrictBool, Body(embed=True)]) -> Asked:
    """To say no, now or later, erases your answers and leaves your play out of the study."""
    app.questionnaires.consent(caller, agrees=agrees)
    return app.questionnaires.asked_of(caller)


@routes.put("/questionnaires/{questionnaire}", responses=documented(409))
def answer(
    app: App, caller: Seated, questionnaire: Name, answers: Annotated[Data, Body()]
) -> Asked:
    """Once only. It works after the game has ended too."""
    app.questionnaires.answer(caller, questionnaire, answers)
    return app.questionnaires.asked_of(caller)
