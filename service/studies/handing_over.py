"""A study's files: its dataset, its codings, its report, and its replication bundle."""

import io
from dataclasses import dataclass
from hashlib import sha256
from typing import Literal
from zipfile import ZIP_DEFLATED, ZipFile

from pydantic_core import to_json

from domain.attachments import attachments_in
from domain.errors import Stale
from domain.record.checkpoints import Signer
from domain.seats import AUDITOR
from domain.secrecy import Viewer
from projections.documents.html import as_html_file
from projections.studies.cases import Evidence
from projections.studies.dataset import dataset, dictionary
from projections.studies.findings import findings_of
from projections.studies.refi_qda import as_qdpx
from projections.studies.report import report
from service.errors import TooLarge
from service.games.reading import Reading
from service.games.stores import Service
from service.jobs.playout_pool import Job, Progress
from service.jobs.workers import Workers
from service.studies import bundle_format as bundle
from service.studies.gathering import Gathering

StudyFile = Literal[
    "dataset.csv", "dataset.xlsx", "dataset.parquet", "dictionary.csv", "coding.qdpx",
    "report.html", "report.docx", "bundle.zip",
]  # fmt: skip

_ROWS_IN_A_SHEET = 1_048_575


@dataclass
class HandingOver(Service):
    _gathering: Gathering
    _reading: Reading
    _signer: Signer
    _workers: Workers

    def file(self, study: str, name: StudyFile) -> Job[bytes]:
        if name == "bundle.zip":
            return (yield from self._bundle(study))
        if name == "dictionary.csv":
            evidence = Evidence(self._studies.ledger(study), ())
        else:
            evidence = yield from self._gathering.evidence(study)
        return self._workers.wait_for(_written, evidence, name)

    def _bundle(self, study: str) -> Job[bytes]:
        records = len(self._studies.ledger(study).plays)
        evidence = yield from self._gathering.evidence(study, steps_after=records + 1)
        ledger, cases = evidence
        versions = {case.observed.game: case.observed.version for case in cases}
        out, hashes = io.BytesIO(), dict[str, str]()
        with ZipFile(out, "w", ZIP_DEFLATED) as archive:

            def add(name: str, content: bytes) -> None:
                archive.writestr(name, content)
                hashes[name] = sha256(content).hexdigest()

            for done, play in enumerate(ledger.plays.values(), len(cases)):
                yield Progress(done, len(cases) + records + 1)
                if not (play.left_out and play.left_out.for_consent):
                    game = self._access.latest(play.game)
                    record = self._workers.wait_for(self._record, game, versions.get(game))
                    add(bundle.record_of(play.game), record)
            for each in {*attachments_in(ledger.scenario.as_data())}:
                if self._files.has(each.sha256):
                    add(f"files/{each.sha256}{each.ending}", self._files.get(each.sha256))
            for name, content in self._workers.wait_for(_bundled, evidence).items():
                add(name, content)
            register = self._live.register.whole().model_dump_json(exclude_defaults=True)
            add(bundle.REGISTER, register.encode())
            if len(self._studies.ledger(study).entries) != len(ledger.entries):
                raise Stale("The study changed while its bundle was being made. Ask again.")
            manifest = bundle.Manifest(
                format="whitecell-study",
                version=1,
                study=study,
                key=str(self._signer.verifier),
                files=hashes,
                signed=self._signer.sign(bundle.checkpoint_of(study, hashes)),
            )
            archive.writestr(bundle.MANIFEST, manifest.model_dump_json(indent=1))
        return out.getvalue()

    def _record(self, game: str, version: int | None) -> bytes:
        record = b"".join(self._reading.record(game, Viewer(AUDITOR), is_named=False))
        if version not in (None, self._reading.version(game)):
            raise Stale(
                "A play moved on while the bundle was being made. Ask when play has stopped."
            )
        return record


def _written(evidence: Evidence, name: StudyFile) -> bytes:
    """The writers are slow to import."""
    from projections.reports.spreadsheets import as_csv, as_xlsx

    ledger = evidence.ledger
    match name:
        case "dataset.csv":
            return as_csv(dataset(evidence))
        case "dictionary.csv":
            return as_csv(dictionary(ledger))
        case "dataset.xlsx":
            if len((sheet := dataset(evidence)).rows) > _ROWS_IN_A_SHEET:
                raise TooLarge("The dataset has more rows than Excel allows. Use CSV or Parquet.")
            return as_xlsx([sheet, dictionary(ledger)])
        case "dataset.parquet":
            from projections.studies.parquet import as_parquet

            return as_parquet(dataset(evidence), dictionary(ledger))
        case "coding.qdpx":
            return as_qdpx(evidence)
    document = list(report(findings_of(evidence), ledger))
    if name == "report.html":
        return as_html_file(ledger.plan.name, document, ledger.scenario.markings)
    from projections.documents.word import as_docx

    return as_docx(ledger.plan.name, document, ledger.scenario.markings)


def _bundled(evidence: Evidence) -> dict[str, bytes]:
    ledger, found = evidence.ledger, findings_of(evidence)
    gathered = {c.play.game: {"said": c.said, "codings": c.codings} for c in evidence.cases}
    document = list(report(found, ledger))
    as_they_are: tuple[StudyFile, ...] = ("dataset.csv", "dictionary.csv", "coding.qdpx")
    return {name: _written(evidence, name) for name in as_they_are} | {
        bundle.LEDGER: to_json([entry.as_data() for entry in ledger.entries], indent=1),
        bundle.GATHERED: to_json(gathered),
        bundle.FINDINGS: to_json(found),
        "report.html": as_html_file(ledger.plan.name, document, ledger.scenario.markings),
    }
