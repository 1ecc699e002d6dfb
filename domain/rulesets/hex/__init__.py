"""Hex-and-counter wargames for two, in the Avalon Hill manner. All else is the scenario's data."""

from domain.engine.ruleset import Ruleset
from domain.engine.waits import Phase
from domain.rulesets.hex import bot, turn, victory
from domain.rulesets.hex.checks import check_scenario
from domain.rulesets.hex.foresight import FORESIGHT
from domain.rulesets.hex.options import Options
from domain.rulesets.hex.wording import WORDING

HEX = Ruleset(
    id="hex",
    version=1,
    name="Hex-and-counter wargame",
    rules=Options,
    check=check_scenario,
    set_up=victory.keep_score,
    watch=turn.watch,
    vocabulary=turn.vocabulary,
    first=Phase("opening"),
    phases={
        "opening": turn.opening,
        **{name: step.play for name, step in turn.STEPS.items()},
        victory.COUNT: victory.count,
    },
    wording=WORDING,
    bot=bot.POLICY,
    foresight=FORESIGHT,
)
