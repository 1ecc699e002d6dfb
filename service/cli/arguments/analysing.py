"""Commands for the analyst."""

from argparse import ArgumentParser

from service.cli.arguments import Commands

_ODDS_EXAMPLES = """examples:
  whitecell odds roll-off strong weak average --contradict 1,2
  whitecell odds conflict weak strong
  whitecell odds argument --modifier=-1
  whitecell odds scrud --attackers=2,2 --defenders=0,-1
  whitecell odds strike --dice 3 --density 4
  whitecell odds effect --dice 2
  whitecell odds GAME --at 120"""


def add(commands: Commands) -> None:
    _add_odds(commands)
    _add_simulations(commands)
    _add_what_ifs(commands)
    _add_notebook(commands)
    _as_a_seat(commands.add_for_game("luck", "analysis:luck", "rolls against their odds, by seat"))

    report = commands.add_for_game("report", "exports:report", "write the after-action report")
    report.add_argument("--out", metavar="FILE", required=True, help="ending in .html or .docx")
    report.add_argument("--pseudonyms", action="store_true", help="in place of people's names")
    _as_a_seat(report)


def _add_odds(commands: Commands) -> None:
    odds = commands.add("odds", "odds:odds", "exact odds, of a throw or in a game", _ODDS_EXAMPLES)
    odds.add_argument("what", metavar="KIND|GAME", help="a kind of throw, as below, or a game")
    odds.add_argument("ratings", metavar="RATING", nargs="*", help="absurd to very-strong")
    odds.add_argument("--contradict", metavar="N,N", action="append", help="may be repeated")
    odds.add_argument("--modifier", type=int, metavar="N")
    odds.add_argument("--attackers", metavar="N,N", help="each unit's modifier")
    odds.add_argument("--defenders", metavar="N,N", help="each unit's modifier")
    odds.add_argument("--dice", type=int, metavar="N")
    odds.add_argument("--density", type=int, metavar="N")
    odds.add_argument("--at", type=int, metavar="N", help="an event. By default, what is pending")
    odds.add_argument("--prompt", type=int, metavar="N", help="by default, the oldest one open")
    odds.add_argument("--answer", metavar="YAML", help="were the prompt answered so")
    _as_a_seat(odds)


def _add_simulations(commands: Commands) -> None:
    simulate = commands.add("simulate", "simulations:simulate", "let bots play many games")
    simulate.add_argument("what", metavar="SCENARIO|GAME")
    simulate.add_argument("--at", type=int, metavar="N", help="play a game on from this event")
    simulate.add_argument("--runs", type=int, metavar="N", required=True)
    for name, about in (("option", "change a rule option"), ("compare", "try it on the same dice")):
        simulate.add_argument(
            f"--{name}", metavar="KEY=VALUE", action="append", default=[], help=about
        )
    simulate.add_argument(
        "--at-random", metavar="SEAT", action="append", default=[], help="it ignores its policy"
    )
    simulate.add_argument("--open", type=int, metavar="RUN", help="store that one run, as a game")
    _with_a_crew(simulate)

    points = commands.add_for_game(
        "turning-points", "simulations:turning_points", "find where the chances of winning swung"
    )
    points.add_argument("--runs", type=int, metavar="N", help="at each point (default: 50)")
    points.add_argument("--points", type=int, metavar="N", help="evenly spaced (default: 12)")
    points.add_argument("--swings", type=int, metavar="N", help="to track down (default: 3)")
    points.add_argument("--out", metavar="FILE", help="also write it, with its chart, as HTML")
    _with_a_crew(points)


def _add_what_ifs(commands: Commands) -> None:
    what_if = commands.add_for_game(
        "what-if", "analysis:what_if", "change one answer or roll, and carry the rest forward"
    )
    what_if.add_argument("--at", type=int, metavar="N", required=True, help="the event to change")
    change = what_if.add_mutually_exclusive_group()
    change.add_argument("--answer", metavar="YAML", help="with no change, it shows what was there")
    change.add_argument("--faces", metavar="N,N")
    change.add_argument("--card", metavar="ID")
    what_if.add_argument("--play", action="store_true", help="let bots finish it")
    what_if.add_argument("--seed", type=int, metavar="N", help="fixes new dice and the bots")
    what_if.add_argument("--name", help="of the branch")
    what_if.add_argument("--person", help="your name, for the record")

    diff = commands.add_for_game("diff", "analysis:diff", "compare two games side by side")
    diff.add_argument("other", metavar="GAME")
    diff.add_argument("--out", metavar="FILE", help="also write it, with both boards, as HTML")
    _as_a_seat(diff)


def _add_notebook(commands: Commands) -> None:
    note = commands.add_for_game("note", "notebook:note", "bookmark an event, outside the record")
    note.add_argument("--at", type=int, metavar="N", required=True, help="the event")
    note.add_argument("--text", default="")
    note.add_argument("--tag", action="append", default=[], help="a research question")
    note.add_argument("--person", help="your name")

    notebook = commands.add_for_game("notebook", "notebook:notebook", "show a game's notebook")
    notebook.add_argument("--question", action="append", default=[], help="add one")
    notebook.add_argument("--remove", type=int, metavar="ID", help="take out a bookmark")

    search = commands.add("search", "notebook:search", "search every game's story and notebook")
    search.add_argument("words", metavar="WORD", nargs="*")
    for name in ("seat", "tag", "outcome", "scenario"):
        search.add_argument(f"--{name}")
    search.add_argument("--after", metavar="GAME", help="go on from where a search stopped")
    search.add_argument("--limit", type=int, metavar="N", help="stop at about so many hits")


def _as_a_seat(command: ArgumentParser) -> None:
    command.add_argument("--as", dest="seat", metavar="SEAT", help="from what that seat could see")


def _with_a_crew(command: ArgumentParser) -> None:
    command.add_argument("--seed", type=int, metavar="N", help="default: 1")
    command.add_argument("--workers", type=int, metavar="N", help="default: one for each core")
    command.add_argument("--scheduler", metavar="ADDRESS", help="of a Dask cluster")
