"""Israel-Hizbullah War, by Rex Brynen, Tom Mouat and the Dstl wargaming team."""

from domain.engine.ruleset import Ruleset
from domain.engine.waits import Phase
from domain.mechanics.arguing.interjections import actions_for
from domain.rulesets.israel_hizbullah import bot, combat, endings, prewar, wartime
from domain.rulesets.israel_hizbullah.arguments import LEBANON_MAY_DEPLOY, VARIANT
from domain.rulesets.israel_hizbullah.checks import check_scenario
from domain.rulesets.israel_hizbullah.combat_bonuses import BONUSES_IN_COMBAT
from domain.rulesets.israel_hizbullah.council import VETO_COMES_FIRST
from domain.rulesets.israel_hizbullah.kinetic import KINETIC_ONLY
from domain.rulesets.israel_hizbullah.options import Options
from domain.rulesets.israel_hizbullah.wording import WORDING

ISRAEL_HIZBULLAH = Ruleset(
    id="israel-hizbullah",
    version=2,
    fixes={2: [BONUSES_IN_COMBAT, LEBANON_MAY_DEPLOY, KINETIC_ONLY, VETO_COMES_FIRST]},
    name="Israel-Hizbullah War",
    rules=Options,
    check=check_scenario,
    vocabulary=VARIANT.vocabulary,
    watch=endings.watch,
    first=Phase("event", new_turn=True, about={"prewar": 1}),
    phases={
        "event": prewar.event,
        "prewar-action": prewar.action,
        **wartime.PHASES,
        "victory": endings.victory,
        "result": endings.result,
    },
    actions={
        **actions_for(VARIANT),
        "scrud": combat.SCRUD,
        "offer-ceasefire": endings.OFFER_CEASEFIRE,
    },
    wording=WORDING,
    bot=bot.POLICY,
)
