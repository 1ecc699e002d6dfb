"""A seminar game in written moves: cells plan apart, and control adjudicates in private.

The sequence is the common practice of professional wargaming, and the rules as coded are ours.
"""

from domain.engine.ruleset import Ruleset
from domain.engine.waits import Phase
from domain.rulesets.seminar import adjudication, bot, moves, outbrief
from domain.rulesets.seminar.options import Options, check_scenario
from domain.rulesets.seminar.wording import WORDING

SEMINAR = Ruleset(
    id="seminar",
    version=1,
    name="Seminar game",
    rules=Options,
    check=check_scenario,
    first=Phase("situation", new_turn=True),
    phases={
        "situation": moves.situation,
        "planning": moves.planning,
        "adjudication": adjudication.adjudicate,
        "outbrief": outbrief.outbrief,
        "verdict": outbrief.verdict,
    },
    actions={"amend": moves.AMEND, **adjudication.ACTIONS},
    wording=WORDING,
    bot=bot.POLICY,
)
