"""Control groups the actions into matters, settles each, and releases the results together."""

from collections.abc import Mapping
from typing import Any

from domain.engine import free_rolls
from domain.engine.effects import Effects, apply_effects, effects_field
from domain.engine.fields import Choice, Confirm, Field, Number, Settled, Text
from domain.engine.forms import AsGiven, Hinted, Many, Maybe, Members, Omissible, OneOf, readers
from domain.engine.free_rolls import Call, Reading
from domain.engine.ruleset import Action, Vocabulary
from domain.engine.waits import Phase
from domain.errors import Illegal, Refusal, shortened
from domain.events import NoteMade, VoteCast
from domain.rulesets.seminar import matters
from domain.rulesets.seminar.matters import Matter, loose_actions, matters_on, unsettled
from domain.rulesets.seminar.options import Game
from domain.seats import UMPIRE, WHITE_CELL_ONLY

_VOTE = "vote"
_RULINGS = {"success": True, "partial-success": True, "failure": False}

Given = dict[str, Any]


async def adjudicate(game: Game) -> Phase:
    while True:
        await game.ask(UMPIRE, "adjudicate", Confirm("Review the results"))
        await game.interruptions()
        if await game.ask(UMPIRE, "release", lambda: _release_form(game)):
            break
    await game.interruptions()
    for matter in matters_on(game.table).values():
        _release(game, matter)
    for action in matters.written_actions(game.table):
        game.settle(action.id, "adjudicated", succeeded=None)
    return Phase("outbrief")


def _release_form(game: Game) -> Field[bool | None]:
    if any(matter.stage == "deciding" for matter in matters_on(game.table).values()):
        return Settled(None)
    release = Maybe(Confirm("Release every result"), "Back to the desk")
    return Hinted(release, {"x-preview": True}).if_skipped(True)


def _release(game: Game, matter: Matter) -> None:
    for staged in matter.results:
        try:
            result = _result_form(game, matter).read(staged)
        except Refusal as refusal:
            _hold_back(game, matter, str(refusal))
            continue
        with game.in_private(result["to"]):
            if result["text"]:
                game.establish(result["text"], matter.id)
            apply_effects(result["effects"])
    matters.close(game, matter, matter.outcome or "not-settled")


def _hold_back(game: Game, matter: Matter, why: str) -> None:
    """An earlier result may have removed a piece that this one needs. The preview shows it."""
    game.explain("release", "held-back", {"why": why}, argument=matter.id, audience=WHITE_CELL_ONLY)


# Grouping


def _group_form(game: Game, seat: str) -> Field[Given] | None:
    actions = _at_the_desk(game, seat, [action.id for action in loose_actions(game.table)])
    if not actions or len(actions.options) < 2:
        return None
    return Members(
        "Make them one matter",
        title=Text("What is at issue?", "Who holds the bridge?"),
        actions=Many("Actions that meet", actions.to(int), least=2, distinct=True),
    )


async def _group(game: Game, seat: str, given: Given) -> None:
    matters.open_matter(game, given["title"], list(given["actions"]))


def _split_form(game: Game, seat: str) -> Field[int] | None:
    waiting = [each.id for each in matters_on(game.table).values() if each.stage == "open"]
    choice = _at_the_desk(game, seat, waiting)
    return choice.to(int) if choice else None


async def _split(game: Game, seat: str, matter: int) -> None:
    matters.close(game, matters_on(game.table)[matter], "split-up")


# Settling


def _settle_form(game: Game, seat: str) -> Field[Given] | None:
    if not (which := _at_the_desk(game, seat, unsettled(game.table))):
        return None
    ruling = Choice("A ruling", list(_RULINGS)).to(
        lambda outcome: Reading(outcome, _RULINGS[outcome])
    )
    methods: dict[str, Field[Any]] = {
        "ruling": ruling,
        "odds": Number("Odds, in per cent", 1, 99).to(free_rolls.by_percentage),
        _VOTE: Settled(_VOTE, "A vote of the adjudicators"),
        **free_rolls.calls(game.scenario),
    }
    return Members(
        "Settle it",
        matter=which.to(int),
        reasoning=Text("Control's reasoning", "The means are at hand", has_paragraphs=True),
        method=OneOf("Settle it by", methods),
    )


async def _settle(game: Game, seat: str, given: Given) -> None:
    with game.in_private(WHITE_CELL_ONLY):
        matter = matters_on(game.table).get(given["matter"]) or _by_itself(game, given["matter"])
        matters.keep(game, matter._replace(stage="deciding"))
        game.emit(
            NoteMade(seat=seat, text=given["reasoning"], argument=matter.id, person=game.person)
        )
        outcome, succeeded = await _decide(game, matter, given["method"])
        await _stage(game, matter._replace(outcome=outcome, succeeded=succeeded))


def _by_itself(game: Game, action: int) -> Matter:
    return matters.open_matter(game, shortened(game.table.arguments[action].action, 200), [action])


async def _decide(game: Game, matter: Matter, method: Reading | Call | str) -> Reading:
    if isinstance(method, Call):
        return await free_rolls.throw(game, method, "matter", {}, matter.id)
    if isinstance(method, Reading):
        game.explain("ruling", method.outcome, argument=matter.id)
        return method

    async def sealed() -> VoteCast:
        ballot = Choice("It succeeds", ("for", "against", "abstain")).if_skipped("abstain")
        vote = await game.ask(UMPIRE, "vote", ballot, {"argument": matter.id})
        return VoteCast(seat=UMPIRE, vote=vote, argument=matter.id, person=game.person)

    votes = await game.together(sealed() for _ in range(game.rules.adjudicators))
    for vote in votes:
        game.emit(vote)
    ayes, noes = (sum(each.vote == side for each in votes) for side in ("for", "against"))
    outcome = "success" if ayes > noes else "failure"
    game.explain(_VOTE, outcome, {"ayes": ayes, "noes": noes}, argument=matter.id)
    return Reading(outcome, ayes > noes)


# Staging


async def _stage(game: Game, matter: Matter) -> None:
    matters.keep(game, matter._replace(stage="deciding"))
    about = {"argument": matter.id, "outcome": matter.outcome}
    results = await game.ask(UMPIRE, "stage", lambda: _results_form(game, matter), about)
    matters.keep(game, matter._replace(stage="settled", results=results))


def _results_form(game: Game, matter: Matter) -> Field[list[Mapping[str, Any]]]:
    results = Many("What follows, and who learns it", _result_form(game, matter), most=20)
    return Hinted(AsGiven(results), {"default": matter.results} if matter.results else {})


def _result_form(game: Game, matter: Matter) -> Field[Given]:
    def says_something(given: Given) -> None:
        if not (given["text"] or given["effects"]):
            raise Illegal("release", "Say what they learn, or give an effect.")

    effects = effects_field(Effects(game, Vocabulary(), matter.id).kinds())
    return Members(
        to=readers("Who learns it?", game.scenario.player_names),
        text=Omissible(Text("What they learn", "The convoy got through", has_paragraphs=True), ""),
        effects=Omissible(effects, ()),
    ).where(says_something)


def _restage_form(game: Game, seat: str) -> Field[int] | None:
    settled = [each.id for each in matters_on(game.table).values() if each.stage == "settled"]
    choice = _at_the_desk(game, seat, settled)
    return choice.to(int) if choice else None


async def _restage(game: Game, seat: str, settled: int) -> None:
    with game.in_private(WHITE_CELL_ONLY):
        await _stage(game, matters_on(game.table)[settled])


def _at_the_desk(game: Game, seat: str, arguments: list[int]) -> Choice | None:
    if seat != UMPIRE or game.table.phase != "adjudication" or not arguments:
        return None
    names, labels = game.scenario.player_names, {}
    for each in map(game.table.arguments.__getitem__, arguments):
        labels[str(each.id)] = f"{names.get(each.seat, 'Matter')}: {shortened(each.action, 120)}"
    return Choice(
        "Which?", labels, rule="matter", why_not=lambda _: "That has been dealt with already."
    )


ACTIONS: dict[str, Action[Any]] = {
    "group": Action(_group_form, _group),
    "settle": Action(_settle_form, _settle),
    "restage": Action(_restage_form, _restage),
    "split": Action(_split_form, _split),
}
