"""Commands for whoever runs the server."""

from service.cli.arguments import Commands


def add(commands: Commands) -> None:
    serve = commands.add("serve", "serve:serve", "run the server")
    serve.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    serve.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    serve.add_argument("--demo", action="store_true", help="add games to look at and to try")

    commands.add("rebuild", "lists:rebuild", "make the read models again from the events")
