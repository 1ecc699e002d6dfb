"""Commands for whoever writes scenarios."""

from service.cli.arguments import Commands


def add(commands: Commands) -> None:
    commands.add("scenarios", "lists:scenarios", "list the shipped scenarios")

    force = commands.add("force", "force:force", "check a roster, and print its order of battle")
    force.add_argument("scenario", metavar="SCENARIO", help="a shipped id, or a path")
    force.add_argument("roster", metavar="ROSTER", help="a YAML file, or one of the scenario's own")
