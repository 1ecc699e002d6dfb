"""Games to look at and to try, so that a new installation isn't empty."""

from domain.seats import UMPIRE
from scenarios.formats.files import File
from scenarios.loading.loader import customised, scenario_file, shipped_ids, shipped_scenario
from scenarios.loading.plans import DEMO_PLAN, read_plan
from scenarios.loading.scripts import Script, read_script, scripts_beside
from service.access.accounts import Account
from service.application import Whitecell
from service.games.new_games import Terms
from service.jobs.playout_pool import Job
from service.store.idempotency import Claim
from service.studies.plays import NewPlays
from service.studies.progress import Study

_FIRST_SCENARIO = "waterloo"


def load_demo(app: Whitecell) -> None:
    """Games are known by their names, so none is made twice."""
    present = {game.name: game.id for game in app.games()}
    for scenario_id in shipped_ids():
        for name, game in _finished_games(app, scenario_id, present).items():
            what_if = f"{name}, branched and finished by bots"
            if scenario_id == _FIRST_SCENARIO and what_if not in present:
                umpire, midway = app.seating.seated_as(game, UMPIRE), app.reading.version(game) // 2
                app.new_games.branch(umpire, midway, "fresh", Terms(what_if, seed=1, finish=True))

    scenario = shipped_scenario(_FIRST_SCENARIO)
    you, *others = scenario.players
    waiting = f"Your turn: play {scenario.players[you].name} against bots"
    if waiting not in present:
        app.new_games.create(scenario, "seed", Terms(waiting, bots=(*others, UMPIRE)))


def demo_study(
    app: Whitecell, maker: Account | None = None, claim: Claim | None = None
) -> Job[Study]:
    """A new study, played by bots, with one planted effect and one null one."""
    plan = read_plan(File.at(DEMO_PLAN))
    study = app.planning.register(plan, claim=claim)
    app.accounts.note_study(maker, study)
    yield from app.plays.start(study, NewPlays(plays=plan.plays, by_bots=True), claim)
    return app.study_progress.study(study)


def _finished_games(app: Whitecell, scenario_id: str, present: dict[str, str]) -> dict[str, str]:
    """Each of a scenario's scripts or, if it has none, a game between bots."""
    scenario = shipped_scenario(scenario_id)
    scripts = [read_script(path) for path in scripts_beside(scenario_file(scenario_id)).values()]
    games = {}
    for script in scripts or [Script(seed=1)]:
        name = f"{script.name} (scripted)" if script.steps else f"{scenario.name} (played by bots)"
        if name in present:
            games[name] = present[name]
            continue
        played = customised(scenario, script.options, script.seats)
        terms = Terms(name, seed=script.seed, finish=True)
        games[name] = app.new_games.create(played, script.dice, terms, script.steps).id
    return games
