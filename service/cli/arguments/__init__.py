"""The commands' arguments, by audience. These import nothing heavy, so that --help is quick."""

from argparse import ArgumentParser, RawDescriptionHelpFormatter


class Commands:
    """`run` names a function as `module:function`, to be imported only if its command is given."""

    def __init__(self, parser: ArgumentParser) -> None:
        self._parsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def add(self, name: str, run: str, summary: str, examples: str | None = None) -> ArgumentParser:
        added = self._parsers.add_parser(
            name,
            help=summary,
            description=summary,
            epilog=examples,
            formatter_class=RawDescriptionHelpFormatter,
        )
        added.add_argument("--json", action="store_true", help="print one JSON value")
        added.set_defaults(run=run)
        return added

    def add_for_game(self, name: str, run: str, summary: str) -> ArgumentParser:
        added = self.add(name, run, summary)
        added.add_argument("game", metavar="GAME", help="its id, or the start of it")
        return added
