"""Comparing and exporting a study of 200 plays, against one of 20."""

from scenarios.formats.files import File
from scenarios.loading.plans import DEMO_PLAN, read_plan
from service.application import Whitecell
from service.cli.progress import watching
from service.studies.plays import NewPlays
from tests.benchmarks.measuring import Figure, Row, seconds


def many_plays(bench):
    """Each is timed in an application that has read no play yet."""
    settings, sizes, studies = bench.settings(), (max(bench.size(200), 12), 20), {}
    with Whitecell(settings) as app:
        for plays in sizes:
            study = app.planning.register(read_plan(File.at(DEMO_PLAN)))
            games = watching(app.plays.start(study, NewPlays(plays=plays, by_bots=True))).games
            studies[study] = sum(map(app.reading.version, games))
    works = {
        "Comparing": lambda app, study: app.comparing.findings(study),
        "Exporting as Parquet": lambda app, study: app.handing_over.file(study, "dataset.parquet"),
        "Bundling": lambda app, study: app.handing_over.file(study, "bundle.zip"),
    }

    def cost(work, study):
        with Whitecell(settings) as app:
            return Figure(
                10**6 * seconds(watching, work(app, study)) / studies[study], "µs an event"
            )

    for name, work in works.items():
        cost(work, [*studies][-1])  # This imports the libraries.
        yield Row(f"{name}, 200 plays; 20", *(cost(work, study) for study in studies), at_most=1.2)
