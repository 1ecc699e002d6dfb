"""Write a scenario to start from."""

from pathlib import Path
from typing import Annotated

from typer import Option

from domain.errors import Malformed
from scenarios.loading.folders import SCENARIO_FILE
from scenarios.loading.templates import copy_of, starter_for
from service.cli.options import at_most_one
from service.cli.terminal import reply


def command(
    folder: Path,
    ruleset: Annotated[str | None, Option(help="By default, matrix.")] = None,
    copy: Annotated[str | None, Option(metavar="SCENARIO", help="Copy a shipped one.")] = None,
) -> None:
    at_most_one(ruleset=ruleset, copy=copy)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Malformed(f"{folder} is already there, and is not empty. Choose another name.")
    written = copy_of(copy) if copy else starter_for(ruleset or "matrix")
    for name, contents in written.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(contents)
    advice = f"Wrote {folder / SCENARIO_FILE}. Edit it, and then run: whitecell check {folder}"
    reply({"folder": str(folder), "files": list(written)}, advice)
