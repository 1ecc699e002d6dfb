"""Commands for whoever writes scenarios."""

from service.cli.arguments import Commands


def add(commands: Commands) -> None:
    commands.add("scenarios", "lists:scenarios", "list the shipped scenarios")

    new = commands.add("new", "authoring:new", "write a scenario to start from")
    new.add_argument("folder", metavar="FOLDER")
    source = new.add_mutually_exclusive_group()
    source.add_argument("--ruleset", default="matrix", help="default: %(default)s")
    source.add_argument("--copy", metavar="SCENARIO", help="a copy of a shipped one")

    check = commands.add("check", "authoring:check", "list a scenario's problems, and try it out")
    check.add_argument("scenario", metavar="SCENARIO", help="a shipped id, or a path")
    check.add_argument("--games", type=int, default=4, metavar="N", help="default: %(default)s")

    commands.add("schema", "authoring:schema", "print the JSON Schema of a scenario's file")

    force = commands.add("force", "force:force", "check a roster, and print its order of battle")
    force.add_argument("scenario", metavar="SCENARIO", help="a shipped id, or a path")
    force.add_argument("roster", metavar="ROSTER", help="a YAML file, or one of the scenario's own")
