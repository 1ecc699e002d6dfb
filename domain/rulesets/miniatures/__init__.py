"""Card-driven company actions with miniatures: an army list, and house rules to play it by."""

from domain.engine.ruleset import Ruleset
from domain.engine.waits import Phase
from domain.rulesets.miniatures import bot, checks, muster, turns
from domain.rulesets.miniatures.force import MECHANISED_ONLY
from domain.rulesets.miniatures.foresight import FORESIGHT
from domain.rulesets.miniatures.options import Options
from domain.rulesets.miniatures.sheet import roster_sheet
from domain.rulesets.miniatures.special_cards import BONUS_FIRE_AT_INFANTRY
from domain.rulesets.miniatures.wording import WORDING

MINIATURES = Ruleset(
    id="miniatures",
    version=2,
    fixes={2: [MECHANISED_ONLY, BONUS_FIRE_AT_INFANTRY]},
    name="Card-driven miniatures",
    rules=Options,
    check=checks.check_scenario,
    force_builder=roster_sheet,
    set_up=muster.set_up,
    vocabulary=checks.vocabulary,
    first=Phase("muster"),
    phases={
        "muster": muster.muster,
        "deployment": muster.deployment,
        "shuffle": turns.shuffle,
        "activation": turns.activation,
        "time-out": turns.time_out,
    },
    wording=WORDING,
    bot=bot.POLICY,
    foresight=FORESIGHT,
)
