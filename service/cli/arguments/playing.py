"""Commands that play games, and look at them."""

from service.cli.arguments import Commands


def add(commands: Commands) -> None:
    commands.add("games", "lists:games", "list the stored games")

    play = commands.add("play", "play:play", "play a script, let bots finish, and store the game")
    play.add_argument("scenario", metavar="SCENARIO", help="a shipped id, or a path")
    play.add_argument("--script", metavar="FILE", help="a path, or one of the scenario's own")
    play.add_argument("--seed", type=int, metavar="N", help="fixes the dice and the bots")
    play.add_argument("--out", metavar="FILE", help="write the record here")

    show = commands.add_for_game("show", "show:show", "show a game, now or at an earlier moment")
    when = show.add_mutually_exclusive_group()
    when.add_argument("--at", type=int, metavar="N", help="after N events")
    when.add_argument("--turn", type=int, metavar="N", help="as that turn began")
    when.add_argument("--time", help="at a clock time, such as 14:30 or 2026-05-01T14:30Z")
    show.add_argument("--phase", help="as that phase of the turn began")
    show.add_argument("--as", dest="seat", metavar="SEAT", help="as that seat saw it")
    show.add_argument("--log", action="store_true", help="tell the whole story up to there")

    branch = commands.add_for_game(
        "branch", "play:branch", "start a new game from a point of another"
    )
    branch.add_argument("--at", type=int, metavar="N", required=True, help="after N events")
    branch.add_argument("--dice", choices=("fresh", "same"), default="fresh")
    branch.add_argument("--seed", type=int, metavar="N", help="fixes the new dice and the bots")
    branch.add_argument("--play", action="store_true", help="let bots finish it")

    export = commands.add_for_game("export", "exports:export", "write a game's record, or tables")
    export.add_argument("--as", dest="seat", metavar="SEAT", help="that seat's copy")
    export.add_argument("--out", metavar="FILE", required=True, help=".jsonl, .csv or .xlsx")
    tables = "arguments rolls moves tracks rulings messages facts other-text notebook"
    export.add_argument("--table", choices=tables.split())
    export.add_argument("--pseudonyms", action="store_true", help="in place of people's names")
