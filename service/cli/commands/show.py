"""Show a game, now or at an earlier moment."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, time
from typing import Annotated

from typer import Option

from domain.errors import Malformed, shortened
from domain.scenario import Scenario
from domain.seats import UMPIRE
from domain.table import DISCARDS
from projections.views.game_view import GameView
from projections.views.phrases import percent, words_for
from service.cli.asking import installation
from service.cli.options import AsSeat, Game, at_most_one
from service.cli.story import print_story
from service.cli.terminal import console, print_table, printed_json, say, text
from service.games.reading import Moment

_FACTS_SHOWN = 8


def command(
    name: Game,
    at: Annotated[int | None, Option(help="After so many events.")] = None,
    turn: Annotated[int | None, Option(help="As that turn began.")] = None,
    phase: Annotated[str | None, Option(help="As that phase of the turn began.")] = None,
    clock: Annotated[str | None, Option("--time", help="As 14:30 or 2026-05-01T14:30Z.")] = None,
    seat: AsSeat = None,
    log: Annotated[bool, Option("--log", help="Tell the whole story up to there.")] = False,
) -> None:
    at_most_one(at=at, turn=turn, time=clock)
    moment = Moment(at, turn, phase, _clock_time(clock))
    with installation() as app:
        game = app.find_game(name)
        viewer = app.seating.looking_as(app.seating.seated_as(game, UMPIRE), seat)
        view = app.reading.view(game, viewer, moment)
        if printed_json(view):
            return
        scenario = app.reading.scenario(game, viewer)
        _print_markings(scenario)
        say(scenario.name, "bold")
        latest = app.reading.version(game)
        say(f"Game {game} after {view.version} of {latest} events, as {view.seat}")
        if log:
            print_story(app.reading.stories.lines(game, viewer, 0, view.version))
    _print_view(view, scenario)
    _print_markings(scenario)


def _print_markings(scenario: Scenario) -> None:
    if scenario.markings:
        say(scenario.markings, "bold red")


def _clock_time(given: str | None) -> datetime | None:
    """Local unless it says otherwise, and today unless it has a date."""
    if given is None:
        return None
    with suppress(ValueError, OverflowError):
        return datetime.fromisoformat(given).astimezone()
    with suppress(ValueError):
        return datetime.combine(date.today(), time.fromisoformat(given)).astimezone()
    raise Malformed(f"'{shortened(given)}' is not a time. Try 14:30 or 2026-05-01T14:30Z.")


def _print_view(view: GameView, scenario: Scenario) -> None:
    words = words_for(scenario)
    say(f"\n{view.heading}", "bold underline")
    if clock := view.clock:
        say(f"The clock {'was running at' if clock.running else 'stands at'} {clock.label}.")
    for marker in view.markers:
        console.print(text(marker.text))

    _section("Tracks", [(words.track(track), value) for track, value in view.tracks.items()])
    for owner in dict.fromkeys(piece.owner for piece in view.pieces):
        pieces = [
            (p.name, words.exact_place(p.place), "; ".join(filter(None, (p.status, *p.notes))))
            for p in view.pieces
            if p.owner == owner
        ]
        _section(words.seat(owner) if owner else "Neutral", pieces)
    held = (card for card in view.cards if card.pile != DISCARDS)
    _section("Cards", [(card.pile, card.name) for card in held])
    facts = view.facts[-_FACTS_SHOWN:]
    _section("Latest facts", [(f"Turn {fact.turn}", fact.text) for fact in facts])
    open_arguments = [(words.seat(a.seat), a.action, a.rating or "") for a in view.arguments]
    _section("Arguments on the table", open_arguments)

    waiting = []
    for prompt in view.prompts:
        odds = prompt.odds.outcomes.items() if prompt.odds else ()
        chances = ", ".join(f"{outcome} {percent(chance)}" for outcome, chance in odds)
        waiting.append((words.seat(prompt.seat), f"{prompt.text} {chances}".strip()))
    _section("Waiting for", waiting)
    if view.ended:
        console.print()
        console.print(text(view.verdict, "bold"))


def _section(title: str, rows: Sequence[Sequence[object]]) -> None:
    if rows:
        say(f"\n{title}", "bold")
        print_table([""] * len(rows[0]), rows)
