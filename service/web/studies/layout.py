"""What all of a study's pages have in common."""

from contextlib import suppress
from typing import Any

from fastapi.responses import HTMLResponse

from domain.errors import Refusal
from domain.seats import OBSERVER
from domain.secrecy import Viewer
from projections.read_models.game_list import game_list
from projections.read_models.queries import GameSummary
from service.api.callers import STUDY_COOKIE, Credentials
from service.application import Whitecell
from service.web.rendering import page


def study_page(name: str, credentials: Credentials, study: str, **values: Any) -> HTMLResponse:
    ledger = credentials.app.studies.ledger(study)
    return page(
        f"studies/{name}.html",
        study=study,
        tab=name,
        plan=ledger.plan,
        scenario=ledger.scenario,
        is_by_link=STUDY_COOKIE + study in credentials.request.cookies,
        makes_studies=makes_studies(credentials),
        is_admin=credentials.is_admin,
        has_plays=bool(ledger.plays),
        **values,
    )


def makes_studies(credentials: Credentials) -> bool:
    account = credentials.account
    return credentials.is_admin or bool(account and account.is_facilitator)


def own_games(credentials: Credentials, words: str = "") -> list[GameSummary]:
    """The latest of those that the caller runs."""
    app, account = credentials.app, credentials.account
    owned = None if credentials.is_admin else app.accounts.owned(account) if account else []
    with app.read_models.reading() as sql:
        return list(game_list(sql, words, 1, owned).games)


def name_of(app: Whitecell, game: GameSummary) -> str:
    name = game.name
    with suppress(Refusal):  # One bad game must not hide the rest.
        name = name or app.reading.scenario(game.id, Viewer(OBSERVER)).name
    return f"{name or game.scenario} · {game.created[:10]} · {game.id[:6]}"
