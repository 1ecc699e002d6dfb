"""Bots for any matrix game: players who argue from the scenario's ideas, and a sober umpire.

The umpire knows those ideas. Any other argument gets a stock objection, and changes the table only
through its stated aim.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from domain.engine.ruleset import Interject, Policy, Situation
from domain.mechanics.arguing import tokens
from domain.mechanics.arguing.appeal import appeal
from domain.mechanics.arguing.ideas import ZONE, Idea, idea_behind, ideas_of
from domain.mechanics.arguing.proposals import secret_arguments
from domain.mechanics.arguing.variant import CLOSING, aim_of, target_of
from domain.mechanics.argument_methods import ESTIMATES
from domain.mechanics.ratings import SCORE_NEEDED
from domain.seats import ALL, UMPIRE
from domain.table import Argument

Asked = Situation[Any]
Answer = dict[str, Any]

_WHIM = 1.5
"""On the scale of `appeal`, where each earlier try at an idea costs 1."""

_MOST_COUNTED = 2
_STOCK_OBJECTION = "Others have time to see it coming, and to answer it"
_CLOSING_OBJECTION = "The others can tell the same events another way"


def answer_from(asked: Asked, idea: Idea, zone: str | None = None) -> Answer:
    """The idea as an argument. It may spend a bonus, or build on the seat's latest success."""
    name = asked.scenario.map.name_of(zone) if zone else ""
    answer: Answer = {"action": idea.action.replace(ZONE, name), **idea.members}
    given = {"result": idea.result.replace(ZONE, name), "aim": _in(zone, idea.aim), "where": zone}
    answer |= {member: value for member, value in given.items() if value}
    answer["reasons"] = [reason.replace(ZONE, name) for reason in idea.reasons]
    bonuses = tokens.held(asked.table, asked.seat, tokens.BONUS)
    suitable = [bonus.id for bonus in bonuses if bonus.name == idea.keyword]
    if suitable and "secret_until" not in answer and asked.rng.random() < 0.7:
        answer["bonuses"] = suitable[:1]
    elif idea.aim and (groundwork := _groundwork(asked, idea)):
        answer["cites"] = groundwork
    return answer


def best_argument(
    asked: Asked, ideas: Iterable[tuple[Idea, str | None]], wrapped: Callable[[Answer], Any] = dict
) -> Any:
    """Of ideas, each with its zone, the legal one that best serves the seat and is not stale."""
    made = (*asked.table.settled, *asked.table.arguments.values())
    tried = Counter(_gist(asked, m.action, m.details) for m in made if m.seat == asked.seat)
    ranked = sorted(
        ideas,
        key=lambda each: tried[each[0].action] - appeal(asked, *each) + _WHIM * asked.rng.random(),
    )
    answers = (wrapped(answer_from(asked, idea, zone)) for idea, zone in ranked)
    return next(filter(asked.form.accepts, answers), None)


def _gist(asked: Asked, action: str, details: Mapping[str, Any]) -> str:
    """The same action in another zone is no fresher."""
    zone = details.get("where")
    return action.replace(asked.scenario.map.name_of(zone), ZONE) if zone else action


def offer_to_buy(asked: Asked, chance: float, **members: str) -> Interject | None:
    form = asked.offer("buy-argument") if asked.prompt.kind != "argue-extra" else None
    if form and asked.rng.random() < chance:
        return Interject("buy-argument", form.plainest() | members)
    return None


def _groundwork(asked: Asked, idea: Idea) -> list[str]:
    """The fact from the seat's last success towards the same aim by other means."""
    for made in reversed(asked.table.settled):
        is_own_success = made.seat == asked.seat and made.succeeded
        same_aim = [{aim_of(made): target} for target in target_of(made).values()] == [idea.aim]
        if is_own_success and same_aim and not made.action.startswith(idea.action.split(ZONE)[0]):
            facts = (fact for fact in asked.table.facts if fact.audience == ALL)
            return [str(f.id) for f in facts if f.text.startswith(made.action)][-1:]
    return []


def sum_up(asked: Asked, when: str | None = None) -> Answer:
    """A closing argument, which cites the seat's latest success, of the kind `when` if it can."""
    name = asked.scenario.players[asked.seat].name
    ideas = (idea for idea in ideas_of(asked.scenario, asked.seat) if idea.kind == CLOSING)
    stock = Idea(action=f"{name} has held to its aims throughout", reasons=("It never gave way",))
    answer = answer_from(asked, next((idea for idea in ideas if when in (None, *idea.when)), stock))
    won = [made for made in asked.table.settled if made.seat == asked.seat and made.succeeded]
    own = tuple(made.action for made in [made for made in won if made.kind == when] or won)
    facts = [f for f in asked.table.facts if f.audience == ALL and f.text.startswith(own)]
    return answer | ({"cites": [str(facts[-1].id)]} if facts else {})


def _argument(asked: Asked) -> Argument:
    argument = asked.table.argument(asked.about["argument"])
    assert argument, "A prompt is only ever about an argument that is on the table"
    return argument


def _balance(argument: Argument) -> int:
    reasons_for = sum(reason.side == "for" for reason in argument.reasons)
    against = len(argument.reasons) - reasons_for
    return min(reasons_for + len(argument.cites), _MOST_COUNTED) - against


def _leaning(asked: Asked) -> int:
    """How the argument looks to this seat, which is not above self-interest."""
    argument = _argument(asked)
    track = asked.scenario.track_by_id.get(target_of(argument).get("track", ""))
    is_harmed = aim_of(argument) == "lower" and track is not None and track.owner == asked.seat
    interest = (argument.seat == asked.seat) - is_harmed
    return _balance(argument) + interest + asked.rng.randint(-1, 1)


def _step_on_the_scale(asked: Asked) -> int:
    """Of estimates or of ratings. Nothing is taken to be hopeless, or certain."""
    return min(max(3 + _leaning(asked), 1), 5)


def _percentage(asked: Asked) -> int:
    return ESTIMATES[_step_on_the_scale(asked)]


def _estimate(asked: Asked) -> str:
    return f"{_percentage(asked)}%"


def _rate(asked: Asked) -> str:
    return list(SCORE_NEEDED)[_step_on_the_scale(asked)]


def _vote(asked: Asked) -> str:
    return "for" if _leaning(asked) > 0 else "against"


def _rule(asked: Asked) -> Answer:
    if _leaning(asked) > 0:
        return {"outcome": "success", "reason": "The reasons for it outweigh those against."}
    return {"outcome": "failure", "reason": "The objections have not been answered."}


def _weigh(asked: Asked) -> Any:
    argument = _argument(asked)
    idea = idea_behind(asked.scenario, argument)
    stock = _CLOSING_OBJECTION if argument.kind == CLOSING else _STOCK_OBJECTION
    said = [reason.text for reason in argument.reasons if reason.seat == UMPIRE]
    for objection in idea.against if idea else (stock,):
        if objection not in said and (form := asked.offer("speak-against")):
            answer = {"reason": objection}
            named = answer | {"argument": str(argument.id)}
            if len(asked.table.arguments) > 1 and form.accepts(named):
                return Interject("speak-against", named)
            if len(argument.reasons) < 20:
                return Interject("speak-against", answer)
    # More reasons than these are seldom all strong.
    surplus = range(_MOST_COUNTED + 1, sum(r.side == "for" for r in argument.reasons) + 1)
    return {f"for_{number}": 0 for number in surplus}


def results(asked: Asked) -> Any:
    if (reveal := asked.offer("reveal")) and _is_overdue(asked):
        return Interject("reveal", reveal.plainest())
    argument = _argument(asked)
    idea = idea_behind(asked.scenario, argument)
    if idea is None:
        return {}
    zone = argument.details.get("where", "")
    effects = [
        _in(zone, effect) for effect in (idea.effects if argument.succeeded else idea.backfire)
    ]
    possible = [effect for effect in effects if asked.form.accepts({"effects": [effect]})]
    return {"effects": possible} if asked.form.accepts({"effects": possible}) else {}


def _in(zone: str | None, effect: Any) -> Any:
    if isinstance(effect, Mapping):
        return {key: _in(zone, value) for key, value in effect.items()}
    return zone if effect == ZONE else effect


def _is_overdue(asked: Asked) -> bool:
    """A bot can't judge a trigger, so it takes one to be met by the next turn."""
    return all(secret.turn < asked.table.turn for secret in secret_arguments(asked.table)[:1])


ARGUMENTS: dict[str, Policy[Any]] = {
    "weigh": _weigh,
    "estimate": _estimate,
    "set-percentage": _percentage,
    "rate": _rate,
    "vote": _vote,
    "break-tie": _vote,
    "rule": _rule,
    "reroll": lambda asked: True,
    "results": results,
}
