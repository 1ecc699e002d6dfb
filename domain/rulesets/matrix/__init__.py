"""Matrix games as professionals run them, after Tom Mouat's Practical Advice on Matrix Games."""

from domain.engine.ruleset import Ruleset
from domain.engine.waits import Phase
from domain.mechanics.arguing.interjections import actions_for
from domain.rulesets.matrix import bot, turns
from domain.rulesets.matrix.checks import check_scenario
from domain.rulesets.matrix.options import Options
from domain.rulesets.matrix.wording import WORDING

MATRIX = Ruleset(
    id="matrix",
    version=1,
    name="Matrix game",
    rules=Options,
    check=check_scenario,
    vocabulary=turns.PLAIN.vocabulary,
    watch=turns.watch,
    first=Phase("event", new_turn=True),
    phases={
        "event": turns.event,
        "floor": turns.floor,
        "writing": turns.write,
        "argument": turns.argument,
        "closing": turns.closing,
        "verdict": turns.verdict,
    },
    actions=actions_for(turns.PLAIN) | turns.ACTIONS,
    wording=WORDING,
    bot=bot.POLICY,
)
