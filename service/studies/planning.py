"""Registering a study's plan, and revising it."""

import secrets
from base64 import b64decode

from domain import events as e
from domain.engine import history
from domain.errors import Malformed, Refusal, Stale, dotted
from domain.rulesets import latest_ruleset
from domain.scenario import Scenario
from domain.simulation.amendments import amended
from domain.simulation.runs import Start
from domain.studies.ledger import Ledger
from domain.studies.plan import BranchPoint, Plan
from domain.values import MAX_INTEGER
from scenarios.formats.nodes import listed
from scenarios.loading.loader import shipped_scenario, treated
from service.games.stores import Service
from service.store.games import StoredPast
from service.store.idempotency import Claim
from service.store.rows import Row
from service.store.studies import entry_after


class Planning(Service):
    def register(self, plan: Plan, own: Scenario | None = None, claim: Claim | None = None) -> str:
        """`own` is the scenario, if it is not a shipped one. Gives the study's id."""
        is_seed_chosen = plan.seed is not None
        plan, scenario = self._settled(plan, own)
        for content in scenario.files.values():
            self._files.put(b64decode(content))
        scenario = scenario.model_copy(update={"files": {}})
        self._check(plan, scenario)
        ledger = Ledger(secrets.token_hex(8), ())
        planned = {"plan": plan.as_data(), "scenario": scenario.as_data()}
        rows = [entry_after(ledger, "planned", **planned, is_seed_chosen=is_seed_chosen)]
        rows += [claim.use(id=ledger.study)] if claim else []
        self._studies.put(lambda: [] if self._studies.earlier_use(claim) else rows)
        study: str = (self._studies.earlier_use(claim) or {"id": ledger.study})["id"]
        return study

    def revise(self, study: str, plan: Plan, edition: int | None = None) -> None:
        def rows(ledger: Ledger) -> list[Row]:
            old = ledger.plan
            point = plan.branch and self._point_at(plan.branch)
            keeps_its_start = (plan.scenario, point) == (old.scenario, old.branch)
            if not keeps_its_start or plan.seed not in (None, old.seed):
                raise Stale("A study keeps its scenario, its starting point and its seed.")
            new = plan.model_copy(update={"branch": point, "seed": old.seed})
            if new.as_data() == old.as_data():
                return []
            if edition not in (None, ledger.edition):
                raise Stale("Somebody has revised the plan since you opened it. Open it again.")
            if ledger.plays and (rewritten := list(new.rewrites(old))):
                raise Stale(
                    f"Play has begun, so {', '.join(rewritten)} can't be changed or taken out. You"
                    " can still add outcomes, questionnaires and codes."
                )
            self._check(new, ledger.scenario)
            return [entry_after(ledger, "planned", plan=new.as_data())]

        self._studies.enter(study, rows)

    def start_of(self, plan: Plan, scenario: Scenario, treatment: str) -> Start:
        """Where each play of that treatment begins."""
        changed = treated(scenario, plan.treatment_by_id[treatment].changes)
        if plan.branch is None:
            return Start(changed, latest_ruleset(changed.ruleset).version)
        version = self._live.definition(plan.branch.game).created.ruleset_version
        state = self._games.state_at(plan.branch.game, plan.branch.at)
        return amended(Start(scenario, version, state), changed)

    def require_no_other_consent(self, game: str) -> None:
        """Consent is given to one study, and only that one would hear of its withdrawal."""
        studies = (self._access.access(each.game).links.study for each in self._games.lineage(game))
        if any(study and study.asks_consent for study in studies):
            raise Malformed("That game's players were asked to consent to another study.")

    def _settled(self, plan: Plan, own: Scenario | None) -> tuple[Plan, Scenario]:
        if bool(plan.scenario or own) == bool(plan.branch):
            raise Malformed(
                "Give either a 'scenario', or a 'branch' with a 'game' and its event 'at'."
            )
        seed = secrets.randbelow(MAX_INTEGER) if plan.seed is None else plan.seed
        point = plan.branch and self._point_at(plan.branch)
        plan = plan.model_copy(update={"seed": seed, "branch": point})
        if point:
            self.require_no_other_consent(point.game)
            return plan, self._live.definition(point.game).scenario
        return plan, own or shipped_scenario(plan.scenario)

    def _point_at(self, asked: BranchPoint) -> BranchPoint:
        """The nearest moment before it when a person was awaited, in the game that has it."""
        past = StoredPast(self._games, asked.game)
        head = past.state_at(self._games.version(asked.game))
        at = history.nearest_point(past, head, asked.at)
        while not (state := past.state_at(at)).prompts or state.dice.call or _is_rolling(past, at):
            at = history.nearest_point(past, head, at - 1)
        return BranchPoint(game=self._games.owner(asked.game, at), at=at)

    def _check(self, plan: Plan, scenario: Scenario) -> None:
        found: dict[str, None] = {}
        for treatment in plan.treatment_by_id:
            try:
                start = self.start_of(plan, scenario, treatment)
            except Refusal as refusal:
                raise Malformed(f"In the treatment '{treatment}': {refusal}") from None
            found |= {f"{dotted(at)}: {why}": None for at, why in plan.problems(start.scenario)}
        if found:
            raise Malformed(listed(found))


def _is_rolling(past: StoredPast, at: int) -> bool:
    following = (event.data for event in past.events(at, at + 1))
    return any(isinstance(data, e.DiceRolled | e.CardDrawn) for data in following)
