"""Commands for whoever runs the server."""

from service.cli.arguments import Commands


def add(commands: Commands) -> None:
    serve = commands.add("serve", "serve:serve", "run the server")
    serve.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    serve.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    serve.add_argument("--demo", action="store_true", help="add games to look at and to try")
    serve.add_argument(
        "--quiet", action="store_true", help="print no sign-in link, as in a service"
    )
    serve.add_argument("--log-requests", action="store_true", help="log a line for each request")

    backup = commands.add("backup", "backups:backup", "write every game, and the key, to a file")
    backup.add_argument("file", metavar="FILE")

    restore = commands.add("restore", "backups:restore", "fill an empty installation from a backup")
    restore.add_argument("file", metavar="FILE")
    restore.add_argument(
        "--keep-links", action="store_true", help="if none has been revoked since the backup"
    )

    commands.add("rebuild", "lists:rebuild", "make the read models again from the events")
