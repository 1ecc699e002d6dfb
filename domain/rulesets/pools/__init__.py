"""Operation Unthinkable's five secret pools, after "Pools", a megagame design note of 2017."""

from domain.engine.ruleset import Ruleset
from domain.engine.waits import Phase
from domain.rulesets.pools import allocation, battle, bot, command, initiative, standing_rules
from domain.rulesets.pools.check import check_scenario
from domain.rulesets.pools.foresight import FORESIGHT
from domain.rulesets.pools.options import Options
from domain.rulesets.pools.wording import WORDING

POOLS = Ruleset(
    id="pools",
    version=1,
    name="Operation Unthinkable: Pools",
    rules=Options,
    check=check_scenario,
    vocabulary=standing_rules.vocabulary,
    watch=standing_rules.watch,
    first=Phase("allocation"),
    phases={
        "allocation": allocation.allocation,
        "command": command.command,
        "battle": battle.battle,
        "bidding": initiative.bidding,
    },
    wording=WORDING,
    bot=bot.POLICY,
    foresight=FORESIGHT,
)
