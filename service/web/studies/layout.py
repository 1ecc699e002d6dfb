"""What all of a study's pages have in common."""

from typing import Any

from fastapi.responses import HTMLResponse

from projections.read_models.game_list import game_list
from projections.read_models.queries import GameSummary
from service.api.callers import STUDY_COOKIE, Credentials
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


def name_of(game: GameSummary) -> str:
    return f"{game.name or game.scenario} · {game.created[:10]} · {game.id[:6]}"
