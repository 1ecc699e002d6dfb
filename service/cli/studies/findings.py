"""What a study shows, and its files."""

from pathlib import Path
from typing import Annotated

from typer import Option

from domain.errors import Malformed
from service.cli.asking import give, question
from service.cli.files import replacing
from service.cli.options import Page
from service.cli.progress import watching
from service.cli.studies.choosing import StudyId, at_the_study
from service.cli.terminal import reply
from service.studies.comparing import SampleSizeQuestion
from service.studies.handing_over import StudyFile

_BY_ENDING: dict[str, StudyFile] = {
    ".csv": "dataset.csv",
    ".xlsx": "dataset.xlsx",
    ".parquet": "dataset.parquet",
    ".qdpx": "coding.qdpx",
    ".html": "report.html",
    ".docx": "report.docx",
    ".zip": "bundle.zip",
}
_ENDINGS = (
    "The dataset as .csv, .xlsx or .parquet, the codings as .qdpx, the report as .html or .docx,"
    " or the replication bundle as .zip."
)


def size(
    study: StudyId,
    runs: Annotated[int | None, Option(help="Of each treatment. By default, 50.")] = None,
) -> None:
    """Suggest how many plays are needed, from bots' runs."""
    asked = question(SampleSizeQuestion, runs=runs)
    with at_the_study(study) as (app, study):
        give(watching(app.comparing.sample_size(study, asked)))


def compare(study: StudyId, out: Page = None) -> None:
    """Compare the treatments, and show how far the coders agree."""
    with at_the_study(study) as (app, study):
        ledger = app.studies.ledger(study)
        told = watching(app.comparing.findings(study), "Reading the plays")
        give(told, out, ledger.plan.name, ledger.scenario.markings)


def export(study: StudyId, out: Annotated[Path, Option(metavar="FILE", help=_ENDINGS)]) -> None:
    """Write the dataset with its dictionary, the codings, the report, or the replication bundle."""
    if (ending := out.suffix.lower()) not in _BY_ENDING:
        raise Malformed(f"Can't write {out}. {_ENDINGS}")
    files = {out: _BY_ENDING[ending]}
    if ending in (".csv", ".parquet"):
        files[out.with_suffix(".dictionary.csv")] = "dictionary.csv"
    with at_the_study(study) as (app, study):
        for path, name in files.items():
            with replacing(str(path)) as file:
                file.write(watching(app.handing_over.file(study, name), "Reading the plays"))
    reply({"out": [*map(str, files)]}, f"Wrote {' and '.join(map(str, files))}.")
