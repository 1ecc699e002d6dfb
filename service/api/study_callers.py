"""Who is calling about a study. No seat at any of its plays opens it, not even the umpire's."""

from typing import Annotated, NamedTuple

from fastapi import Depends, Path

from domain.errors import Forbidden
from domain.seats import UMPIRE
from domain.values import Name
from service.api.callers import STUDY_COOKIE, Credentials, Shown
from service.errors import Unauthenticated
from service.store.studies import ANALYSTS


class StudyCaller(NamedTuple):
    """`holder` is `analyst`, or a coder's id."""

    study: str
    holder: str


def admit(credentials: Credentials, study: str) -> StudyCaller:
    """The admin and the study's owner are its analysts, unless they have opened a coder's link."""
    app, cookies = credentials.app, credentials.request.cookies
    token = credentials.bearer or cookies.get(STUDY_COOKIE + study)
    if token and (holder := app.study_links.holder_of(study, token)):
        return StudyCaller(study, holder)
    account = credentials.account
    if credentials.is_admin or (account and study in app.accounts.studies(account)):
        return StudyCaller(study, ANALYSTS)
    with credentials.showing(token or "").counting_failures():
        raise Unauthenticated("This does not open the study. Ask its analyst for your link.")


def require_running(credentials: Credentials, game: str, token: str) -> None:
    """A study sees all of a game that it takes in or starts from, and asks its players things."""
    if not credentials.runs(game):
        with credentials.showing(token).counting_failures():
            caller = credentials.app.seating.admit(game, token)
        if caller.seat != UMPIRE or caller.cells is not None or caller.is_waiting:
            raise Forbidden("Give that game's umpire's token, as 'token'.")


def _coder_or_analyst(credentials: Shown, study: Annotated[Name, Path()]) -> StudyCaller:
    return admit(credentials, study)


AtAStudy = Annotated[StudyCaller, Depends(_coder_or_analyst)]


async def _analyst(caller: AtAStudy) -> str:
    if caller.holder != ANALYSTS:
        raise Forbidden("Only the study's analysts may do this.")
    return caller.study


AnalystsStudy = Annotated[str, Depends(_analyst)]
"""The study's id."""
