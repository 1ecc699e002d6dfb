"""Checks a study's replication bundle, with no store and no trust in whoever made it."""

import io
from base64 import b64encode
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from hashlib import sha256
from itertools import pairwise
from typing import Any, BinaryIO
from zipfile import BadZipFile, ZipFile
from zlib import error as ZlibError  # noqa: N812

import orjson

from domain import embedding
from domain import events as e
from domain.engine.journal import KeptPast
from domain.errors import Malformed, Refusal, shortened
from domain.record import verify as verifier
from domain.record.checkpoints import Checkpoint, VerifierKey
from domain.record.cosignatures import WitnessKey
from domain.record.findings import Check, Verdict, verdict_of
from domain.record.reading import CannotRun, Flaw, RecordFile
from domain.record.register import Registration, WholeRegister
from domain.rulesets import find_ruleset
from domain.scenario import Scenario
from domain.seats import AUDITOR
from domain.secrecy import Viewer
from domain.studies.assignment import treatment_of
from domain.studies.ledger import Joined, Ledger, Planned, Play, Started, hash_of
from domain.values import Model
from domain.wording import Wording
from projections.documents import blocks as b
from projections.reports.chronicle import Chronicle
from projections.reports.spreadsheets import as_csv
from projections.studies.cases import Case, Evidence
from projections.studies.dataset import dataset, dictionary
from projections.studies.findings import findings_of
from projections.studies.history import describe_history, told_of
from projections.studies.observations import Observed, facts_holding, observe
from service.games.bundles import opened_zip
from service.studies import bundle_format as bundle
from service.studies.discrepancies import definitions_in, first_wrong_finding, first_wrong_row

_UNREADABLE = (Refusal, LookupError, ValueError, AttributeError, BadZipFile, ZlibError, EOFError)
_ON_THE_HOSTS_WORD = (
    "That the answers, notes and codings are what people gave. No record holds them.",
    "That each pseudonym in the dataset's texts stands for a name, and hides no other words.",
    "That the report and the codings' file say what the findings and the dataset do.",
)


class StudyAudit(Model):
    verdict: Verdict
    study: str
    key: str
    checks: tuple[Check, ...]
    history: list[tuple[str, str]]
    not_proved: tuple[str, ...]


def describe(audit: StudyAudit) -> Iterator[b.Block]:
    if audit.history:
        yield from describe_history(audit.history)
    yield from (b.Heading("These rest on somebody's word"), b.Bullets(audit.not_proved))
    yield b.Grid(("Check", "Result", ""), [(c.name, c.result, c.detail) for c in audit.checks])
    yield b.Paragraph(f"Key: {audit.key}", "code")
    yield b.Paragraph(f"Study {audit.study}: {audit.verdict}.", "lead")


def verify_study(
    file: BinaryIO,
    key: VerifierKey | None,
    own_key: VerifierKey | None = None,
    register: WholeRegister | None = None,
    witnesses: Sequence[WitnessKey] = (),
) -> StudyAudit:
    """A later `register` than the bundle's own shows whether the study went on afterwards."""
    with opened_zip(file) as archive:
        auditor = _Auditor(archive, register)
        wanted: dict[str, Callable[[], str] | None] = {
            "files": auditor.files,
            "key": lambda: auditor.signer(key, own_key),
            "ledger": auditor.registered,
            "witnesses": (lambda: auditor.witnessed(witnesses)) if witnesses else None,
            "assignment": auditor.assigned,
            "plays": auditor.played,
            "dataset": auditor.tabulated,
            "findings": auditor.compared,
        }
        checks: list[Check] = []
        for name, check in wanted.items():
            if check and verdict_of(checks) != "failed":
                checks.append(verifier.run_check(name, partial(_guarded, check)))
        is_sound = verdict_of(checks) != "failed"
        alone = () if witnesses else ("That the register was not made afresh. Name a witness.",)
        return StudyAudit(
            verdict=verdict_of(checks),
            study=auditor.manifest.study,
            key=auditor.manifest.key,
            checks=tuple(checks),
            history=list(told_of(auditor.ledger)) if is_sound else [],
            not_proved=(*_ON_THE_HOSTS_WORD, *alone),
        )


def _guarded(check: Callable[[], str]) -> str:
    """A forged bundle can hold anything, and whatever can't be read fails."""
    try:
        return check()
    except _UNREADABLE as error:
        raise Flaw(f"The bundle makes no sense here: {shortened(str(error), 200)}") from None


class _Auditor:
    """Each check gives a sentence if it passes, and raises if it doesn't."""

    def __init__(self, archive: ZipFile, register: WholeRegister | None) -> None:
        self._archive = archive
        self._given_register = register
        self._cases: list[Case] = []
        try:
            self.manifest = bundle.Manifest.model_validate_json(archive.read(bundle.MANIFEST))
            self._key = VerifierKey.parse(self.manifest.key)
        except _UNREADABLE:
            raise Malformed(
                f"The bundle's {bundle.MANIFEST} is damaged, or is of a later format."
            ) from None

    @cached_property
    def ledger(self) -> Ledger:
        entries = bundle.ENTRIES.validate_json(self._archive.read(bundle.LEDGER))
        return Ledger(self.manifest.study, entries)

    @cached_property
    def _register(self) -> WholeRegister:
        own = self._archive.read(bundle.REGISTER)
        return self._given_register or WholeRegister.model_validate_json(own)

    def files(self) -> str:
        listed, signed = self.manifest.files, self.manifest.signed
        due = bundle.checkpoint_of(self.manifest.study, listed)
        if Checkpoint.of(signed) != due or not self._key.has_signed(signed):
            raise Flaw("The list of files is not the one that was signed.")
        held = [name for name in self._archive.namelist() if not name.endswith("/")]
        for name in sorted({*listed, *held} - {bundle.MANIFEST}):
            if held.count(name) != 1 or name not in listed:
                raise Flaw(
                    f"{shortened(name)} has been {'added' if name in held else 'taken out'}."
                )
            if sha256(self._archive.read(name)).hexdigest() != listed[name]:
                raise Flaw(f"{shortened(name)} has been altered.")
        return f"All {len(listed):,} files are as they were signed."

    def signer(self, key: VerifierKey | None, own_key: VerifierKey | None) -> str:
        if key and key != self._key:
            raise Flaw("The bundle was signed with another key than the one that you gave.")
        if self._key not in (key, own_key):
            raise CannotRun("Give the host's verifier key, or anybody could have made this.")
        return "Signed with the key that you gave." if key else "Signed by this installation."

    def registered(self) -> str:
        self._register.opened(self._key)
        entries, study = self.ledger.entries, self.manifest.study
        registered = [
            (each.size, each.root) for each in self._register.entries if each.study == study
        ]
        due = [(n, b64encode(hash_of(entry)).decode()) for n, entry in enumerate(entries, 1)]
        if registered[: len(due)] != due or not isinstance(entries[0], Planned):
            raise Flaw("The ledger is not the one whose entries are in the register.")
        if len(registered) > len(due):
            raise Flaw(
                f"The register has {len(registered) - len(due)} entries that the ledger lacks."
            )
        for n, entry in enumerate(entries, 1):
            if isinstance(entry, Started) and not self._began_with(n, entry.game):
                raise Flaw(f"Game {entry.game} did not begin when the ledger says that it did.")
        others = {play.game for play in self._register.plays(self.ledger.scenario.id)}
        return (
            "The plan was registered before the first play, and the ledger is whole. The register"
            f" has {len(others - self.ledger.plays.keys()):,} other games of this scenario."
        )

    def _began_with(self, n: int, game: str) -> bool:
        """A play is registered straight after its entry, so that nobody could see it first."""
        following = self._after_entries.get(n)
        return following is not None and (following.kind, following.game) == ("started", game)

    @cached_property
    def _after_entries(self) -> dict[int, Registration]:
        pairs = pairwise(self._register.entries)
        return {
            each.size: following for each, following in pairs if each.study == self.ledger.study
        }

    def witnessed(self, witnesses: Sequence[WitnessKey]) -> str:
        entries = enumerate(self._register.entries, 1)
        last = max(n for n, each in entries if each.study == self.ledger.study)
        for witness in (each for each in witnesses if self._register.witnessed_by(each) < last):
            raise CannotRun(f"{witness.name} has not cosigned all of this study's entries.")
        return f"Cosigned by {', '.join(witness.name for witness in witnesses)}."

    def assigned(self) -> str:
        ledger = self.ledger
        first = ledger.as_first_played(by_bots=True), ledger.as_first_played(by_bots=False)
        if rewritten := [what for plan in first for what in ledger.plan.rewrites(plan)]:
            raise Flaw(f"The plan's {rewritten[0]} was changed after play had begun.")
        started = [play for play in ledger.plays.values() if isinstance(play.entry, Started)]
        for play in started:
            if play.treatment != treatment_of(
                ledger.plan, play.number, by_bots=play.origin == "bots"
            ):
                raise Flaw(f"{play.name} does not have the treatment that the seed gives it.")
        joined = len(ledger.plays) - len(started)
        return f"{len(started):,} plays have the treatments that the seed gives. {joined:,} joined."

    def played(self) -> str:
        gathered = bundle.BY_PLAY.validate_json(self._archive.read(bundle.GATHERED))
        plays, short = self.ledger.plays.values(), []
        for play in (each for each in plays if not (each.left_out and each.left_out.for_consent)):
            record = io.BytesIO(self._archive.read(bundle.record_of(play.game)))
            key = VerifierKey.parse(play.entry.key) if isinstance(play.entry, Joined) else self._key
            audit = verifier.verify(record, find_ruleset, key=key)
            if audit.verdict == "failed":
                raise Flaw(f"The record of {play.name} fails. {audit.shortfall}")
            if not play.left_out:
                short += [f"{play.name}: {audit.shortfall}"] * (audit.verdict != "verified")
                record.seek(0)
                own = gathered[play.game]
                self._cases.append(Case(play, self._observed(play, record), own.said, own.codings))
        if short:
            raise CannotRun(f"{len(short):,} records can't be checked in full. {short[0]}")
        again = sum(case.observed.game != case.play.game for case in self._cases)
        return (
            f"{len(self._cases):,} records verify, as their treatments. {again:,} had an ending"
            f" taken back, and {len(plays) - len(self._cases):,} more plays are left out."
        )

    def _observed(self, play: Play, file: BinaryIO) -> Observed:
        record = RecordFile(file)
        events = [e.Event.from_data(line.event or {}) for line in record.scan()]
        starts = [each for each in events if isinstance(each.data, e.GameCreated | e.GameBranched)]
        own = next(each for each in reversed(starts) if not getattr(each.data, "carries_on", False))
        holder = next(each for each in reversed(starts) if getattr(each.data, "amends", True))
        parts = (each.data for each in events if each.cause == holder.n)
        data = embedding.merge(each for each in parts if isinstance(each, e.ScenarioPart))
        scenario, point = Scenario.model_validate(data), self.ledger.plan.branch
        if vars(own.data)["game"] != play.game:
            raise Flaw(f"The record of {play.name} is of another game.")
        if isinstance(play.entry, Started):
            began = getattr(own.data, "parent", None), own.n - 1
            if began != ((point.game, point.at) if point else (None, 0)):
                raise Flaw(f"{play.name} did not start from where the plan says.")
            if scenario.as_data() != self._scenarios[play.treatment]:
                raise Flaw(f"{play.name} was not played with its treatment's scenario.")
        endings = self._endings.get(record.game, set())
        if endings - {b64encode(record.trailer.checkpoint.root).decode() if record.trailer else ""}:
            raise Flaw(f"The register has another ending of {play.name}.")
        if record.game in self._carried_on:
            raise Flaw(f"{play.name} was carried on after the ending that the bundle has.")
        ruleset = find_ruleset(scenario.ruleset, vars(events[0].data)["ruleset_version"])
        wording = ruleset.wording if ruleset else Wording()
        chronicle = Chronicle(record.game, events, scenario, wording, Viewer(AUDITOR))
        last = KeptPast(events).state_at(len(events)).table
        facts_with = facts_holding(self.ledger.plan.facts_sought, events)
        return observe(chronicle, last, self.ledger.point_of(play), facts_with)

    @cached_property
    def _carried_on(self) -> set[str]:
        return {each.parent for each in self._register.entries if each.carries_on}

    @cached_property
    def _scenarios(self) -> dict[str, dict[str, Any]]:
        return {t: self.ledger.scenario_of(t).as_data() for t in self.ledger.plan.treatment_by_id}

    @cached_property
    def _endings(self) -> dict[str, set[str]]:
        endings = defaultdict(set)
        for each in (each for each in self._register.entries if each.kind == "ended"):
            endings[each.game].add(each.root)
        return endings

    def tabulated(self) -> str:
        due = as_csv(dataset(Evidence(self.ledger, self._cases)))
        if n := first_wrong_row(due, self._archive.read(bundle.DATASET)):
            raise Flaw(f"Row {n:,} of the dataset is not what the records give.")
        due, given = as_csv(dictionary(self.ledger)), self._archive.read(bundle.DICTIONARY)
        if definitions_in(due) != definitions_in(given):
            raise Flaw("The dictionary is not what the plan gives.")
        return "Every row follows from the records, the answers and the codings."

    def compared(self) -> str:
        due = findings_of(Evidence(self.ledger, self._cases)).model_dump(mode="json")
        if where := first_wrong_finding(due, orjson.loads(self._archive.read(bundle.FINDINGS))):
            raise Flaw(f"The findings are not what the plays give, at {shortened(where)}.")
        return "The means, intervals and tests come out the same again."
