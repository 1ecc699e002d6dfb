"""Chris Engle's matrix arguments for historical miniatures (Matrix Gamer 30, 2002)."""

from domain.engine.ruleset import Ruleset
from domain.engine.waits import Phase
from domain.rulesets.engle import bot, rating, rounds
from domain.rulesets.engle.options import Options, check_scenario
from domain.rulesets.engle.wording import WORDING

ENGLE = Ruleset(
    id="engle",
    version=1,
    name="Engle's matrix arguments",
    rules=Options,
    check=check_scenario,
    set_up=rounds.set_up,
    vocabulary=rounds.vocabulary,
    first=Phase("movement", new_turn=True),
    phases={
        "movement": rounds.movement,
        "arguments": rounds.arguments,
        "end-of-round": rounds.end_of_round,
    },
    actions={"contest": rating.CONTEST, "rerate": rating.RERATE},
    wording=WORDING,
    bot=bot.POLICY,
)
