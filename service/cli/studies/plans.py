"""Registering studies, and looking at them."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from domain.studies.plan import Plan
from scenarios.formats.files import File
from scenarios.loading.plans import read_plan, scenario_beside
from service.application import Whitecell
from service.cli.asking import installation
from service.cli.options import at_most_one
from service.cli.progress import watching
from service.cli.studies.choosing import StudyId, at_the_study
from service.cli.terminal import print_table, printed_json, reply, say
from service.demo import demo_study
from service.studies.progress import PlayProgress

PlanFile = Annotated[Path, Argument(metavar="PLAN", help="A YAML file.")]
Holder = Annotated[str | None, Option(metavar="HOLDER", help="analyst, coder-1 and so on.")]


def new(file: PlanFile) -> None:
    """Enter a plan in the register, before any play."""
    with installation() as app:
        plan = _plan_in(app, file)
        study = app.planning.register(plan, scenario_beside(plan, file))
        reply(app.study_progress.study(study), f"Study {study} is registered.")


def demo() -> None:
    """Make a study that bots play, with one planted effect and one null one."""
    with installation() as app:
        study = watching(demo_study(app))
        told = f"Bots have played study {study.id}. Try: whitecell study compare {study.id}"
        reply(study, told)


def list_() -> None:
    """List the studies."""
    with installation() as app:
        studies = [app.study_progress.summary(each) for each in app.register.studies()]
    if not printed_json(studies):
        rows = [(s.id, s.name, s.scenario, sum(s.plays.values()), s.planned) for s in studies]
        print_table(("Study", "Name", "Scenario", "Plays", "Planned"), rows)


def show(study: StudyId) -> None:
    """Show how each play stands, and what has been decided since the plan."""
    with at_the_study(study) as (app, study):
        about, plays = app.study_progress.study(study), app.study_progress.plays(study)
    if printed_json({"study": about, "plays": plays}):
        return
    say(about.name, "bold")
    rows = [(each.game, each.name, each.treatment, _standing(each)) for each in plays]
    print_table(("Game", "Play", "Treatment", ""), rows)
    say("")
    print_table(("When", "What"), [(time[:16], told) for time, told in about.history])


def revise(study: StudyId, file: PlanFile) -> None:
    """Replace the plan. Once play has begun, it can only be added to."""
    with at_the_study(study) as (app, study):
        app.planning.revise(study, _plan_in(app, file))
        reply(app.study_progress.study(study), "The register has the plan as it now is.")


def links(
    study: StudyId,
    add_coder: Annotated[bool, Option("--add-coder", help="Make a link for one more.")] = False,
    replace: Holder = None,
    revoke: Holder = None,
) -> None:
    """Show the links that open the study, for its analysts and for each coder."""
    at_most_one(replace=replace, revoke=revoke)
    with at_the_study(study) as (app, study):
        if add_coder:
            app.study_links.add_coder(study)
        if holder := replace or revoke:
            app.study_links.replace(study, holder, revokes=bool(revoke))
        tokens, page = app.study_links.of(study), f"{app.url or ''}/studies/{study}/join"
    told = (f"{who}: {f'{page}#{token}' if token else 'revoked'}" for who, token in tokens.items())
    reply(tokens, *told)


def _plan_in(app: Whitecell, file: Path) -> Plan:
    plan = read_plan(File.at(file))
    point = plan.branch and plan.branch.model_copy(update={"game": app.find_game(plan.branch.game)})
    return plan.model_copy(update={"branch": point})


def _standing(play: PlayProgress) -> str:
    if play.left_out:
        return f"Left out: {play.left_out}"
    return "Ended" if play.ended else f"Turn {play.turn}, waiting for {', '.join(play.waiting_for)}"
