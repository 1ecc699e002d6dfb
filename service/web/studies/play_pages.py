"""A study's plays: starting them, their codes, and how each is getting on.

These pages may be on show in the room, so they tell nothing of the design until they are asked.
"""

from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from domain.engine.fields import Choice, Field, Flag, Number, Schema, Text
from domain.engine.forms import Hinted, Members, Omissible, OneOf
from domain.seats import UMPIRE, WHITE_CELL
from domain.studies.ledger import Ledger
from domain.values import MAX_NAME, Name
from projections.views.phrases import words_for
from service.api.callers import App, Credentials, Shown
from service.api.study_callers import AnalystsStudy, AtAStudy
from service.store.studies import ANALYSTS
from service.studies.plays import MOST_AT_ONCE
from service.studies.progress import PlayProgress
from service.web.handout_pages import join_link, qr_code, way_in_for
from service.web.rendering import fragment
from service.web.studies.layout import name_of, own_games, study_page
from service.web.studies.questionnaire_form import question_names, when_of
from service.web.tools import names_for_forms

routes = APIRouter(prefix="/studies/{study}")


@routes.get("")
def plays(app: App, credentials: Shown, caller: AtAStudy) -> Response:
    study = caller.study
    if caller.holder != ANALYSTS:
        return RedirectResponse(f"/studies/{study}/coding")
    ledger = app.studies.ledger(study)
    forms = {name: form.schema() for name, form in _forms(credentials, ledger).items()}
    to_come = ledger.plan.plays - ledger.counts["assigned"]
    setup = {"forms": forms, "toCome": to_come, **names_for_forms(ledger.scenario)}
    return study_page("plays", credentials, study, setup=setup)


@routes.get("/progress")
def progress(
    app: App, credentials: Shown, study: AnalystsStudy, revealed: bool = False
) -> dict[str, str]:
    ledger = app.studies.ledger(study)
    plays = app.study_progress.plays(study)
    ruleset = app.reading.ruleset(plays[0].game) if plays else None
    html = fragment(
        "studies/progress.html",
        plan=ledger.plan,
        plays=sorted(plays, key=lambda play: play.origin == "bots"),
        words=words_for(ledger.scenario, ruleset.wording if ruleset else None),
        is_revealed=revealed,
        has_forecasts=bool(_forecasts_to_settle(ledger)),
        when_of=when_of,
        console_of=lambda play: _console_of(credentials, play),
    )
    return {"html": html}


@routes.get("/codes")
def codes(app: App, credentials: Shown, study: AnalystsStudy, request: Request) -> HTMLResponse:
    way_in = way_in_for(request, may_open=credentials.is_admin)
    return study_page(
        "codes",
        credentials,
        study,
        tables=[play for play in app.study_progress.plays(study) if play.seats and not play.ended],
        qr=lambda play, seat: qr_code(join_link(way_in, play.game, seat.code)),
        link=lambda play, seat: join_link(way_in, play.game, seat.code),
        way_in=way_in,
        white_cell=WHITE_CELL,
    )


@routes.get("/paper")
def paper(app: App, study: AnalystsStudy, game: Name, questionnaire: Name, seat: Name) -> Schema:
    """The form into which an analyst copies somebody's answers."""
    answers = app.questionnaires.form_for(app.studies.ledger(study), game, questionnaire, seat)
    return Members(person=Text("Who filled it in", longest=MAX_NAME), answers=answers).schema()


def _console_of(credentials: Credentials, play: PlayProgress) -> str | None:
    """An analyst who has only the study's link joins as an umpire."""
    if credentials.runs(play.latest):
        return f"/open/{play.latest}"
    return next((f"/join/{play.game}#{s.code}" for s in play.seats if s.seat == UMPIRE), None)


def _forecasts_to_settle(ledger: Ledger) -> dict[str, str]:
    plan, scenario = ledger.plan, ledger.scenario
    names = question_names(plan.questionnaires, plan.forms_with(scenario))
    return {key: names[key] for key in plan.forecasts_to_settle(scenario)}


def _forms(credentials: Credentials, ledger: Ledger) -> dict[str, Field[Any]]:
    plan, scenario = ledger.plan, ledger.scenario
    titles = {key: form.name for key, form in plan.forms_with(scenario).items()}
    asked = {q.id: f"{titles.get(q.form, q.form)} ({when_of(q)})" for q in plan.questionnaires}
    by_bots: Field[bool] = Hinted(
        Flag("Bots play them"), {"description": "As a pilot, kept apart from people's."}
    )
    kept_back = Flag("Somebody has not consented, so keep its record back too")
    return {
        "start": Members(
            plays=Number("Plays to start", 1, MOST_AT_ONCE), by_bots=Omissible(by_bots, False)
        ),
        "leaveOut": Members(
            reason=Text("Why? An auditor will see this", "A fire alarm"),
            for_consent=Omissible(kept_back, False),
        ),
        "settle": Members(
            forecast=Choice("Forecast", _forecasts_to_settle(ledger)),
            came=Choice("How it came out", {"yes": "It happened", "no": "It did not happen"}),
        ),
        "paper": Members(
            questionnaire=Choice("Questionnaire", asked),
            seat=Choice("Seat", scenario.player_names | {UMPIRE: "The umpire"}),
        ),
        "takeIn": Members(
            game=_game_to_take_in(credentials, ledger),
            treatment=Choice("The treatment that it had", {t.id: t.name for t in plan.treatments}),
        ),
    }


def _game_to_take_in(credentials: Credentials, ledger: Ledger) -> Field[Any]:
    games = {
        game.id: name_of(credentials.app, game)
        for game in own_games(credentials, ledger.scenario.id)
        if game.scenario == ledger.scenario.id and game.id not in ledger.plays
    }
    token = Omissible(Text("Its umpire's token, unless it is yours", longest=MAX_NAME), "")
    by_id = Members("By its id", game=Text("The game's id", longest=MAX_NAME), token=token)
    own = {"own": Members("One of yours", game=Choice("Which", games))} if games else {}
    return OneOf("Game", {**own, "other": by_id})
