"""Starting a study's plays, and saying what became of them."""

from typing import Annotated

from typer import Argument, Option

from service.cli.asking import question, value_in
from service.cli.options import Game
from service.cli.progress import watching
from service.cli.studies.choosing import StudyId, at_the_study, play_in
from service.cli.terminal import printed_json, reply, say
from service.studies.plays import Exclusion, NewPlays
from service.studies.questionnaires import PaperAnswer


def start(
    study: StudyId,
    plays: Annotated[int, Option(help="How many.")],
    by_bots: Annotated[bool, Option("--by-bots", help="Bots play each to its end.")] = False,
) -> None:
    """Start some plays, each with the next treatment, and print their links."""
    asked = question(NewPlays, plays=plays, by_bots=by_bots)
    with at_the_study(study) as (app, study):
        games = watching(app.plays.start(study, asked), "Starting plays").games
        started = [play for play in app.study_progress.plays(study) if play.game in games]
    if printed_json(started):
        return
    for play in started:
        say(f"{play.name} is game {play.game}.", "bold")
        for seat in play.seats:
            say(f"  {seat.name}: {app.url or ''}/join/{play.game}#{seat.code}")


def join(
    study: StudyId,
    game: Game,
    treatment: Annotated[str, Option(help="The one that it was played with.")],
) -> None:
    """Take in a game that was played apart, or imported. It is marked so."""
    with at_the_study(study) as (app, study):
        app.plays.take_in(study, game := app.find_game(game), treatment)
    reply({"game": game}, f"Game {game} has joined the study.")


def leave_out(
    study: StudyId,
    game: Game,
    reason: Annotated[str, Option(help="An auditor will read it.")],
    for_consent: Annotated[bool, Option("--for-consent", help="Keep its record back too.")] = False,
) -> None:
    """Leave a play out of the findings and the dataset."""
    why = question(Exclusion, reason=reason, for_consent=for_consent)
    with at_the_study(study) as (app, study):
        app.plays.leave_out(study, game := play_in(app, study, game), why)
    reply({"game": game}, f"Game {game} is left out.")


def put_back(study: StudyId, game: Game) -> None:
    """Count a play again."""
    with at_the_study(study) as (app, study):
        app.plays.put_back(study, game := play_in(app, study, game))
    reply({"game": game}, f"Game {game} counts again.")


def answer(
    study: StudyId,
    game: Game,
    questionnaire: str,
    answers: Annotated[str, Argument(help="As in '{trust: 4}'.")],
    seat: Annotated[str, Option()],
    person: Annotated[str, Option(help="Who filled it in.")],
    time: Annotated[str | None, Option(help="When, if not now.")] = None,
) -> None:
    """Enter a questionnaire that was filled in on paper."""
    given = value_in(answers, "ANSWERS")
    paper = question(PaperAnswer, seat=seat, person=person, answers=given, time=time)
    with at_the_study(study) as (app, study):
        app.questionnaires.enter(study, game := play_in(app, study, game), questionnaire, paper)
    reply({"game": game}, "The answers are entered.")


def settle(
    study: StudyId,
    game: Game,
    forecast: Annotated[str, Argument(metavar="QUESTIONNAIRE/FIELD")],
    happened: Annotated[bool, Option("--happened/--did-not-happen")],
) -> None:
    """Say whether an event that the players forecast came about."""
    with at_the_study(study) as (app, study):
        app.plays.settle(study, game := play_in(app, study, game), forecast, happened=happened)
    reply({"game": game}, "The forecasts that were made before now are scored.")
