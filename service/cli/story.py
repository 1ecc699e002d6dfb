"""A game's story, in the terminal."""

from collections.abc import Iterable

from rich.table import Table

from projections.views.story import Line
from service.cli.terminal import console, text

_STYLES = {"argument": "bold", "outcome": "cyan", "fact": "green", "ruling": "yellow"}


def print_story(lines: Iterable[Line]) -> None:
    """A phase in which nothing happened gets no heading."""
    heading, grid = "", _grid()
    for line in lines:
        if line.kind == "phase":
            _print_phase(heading, grid)
            heading, grid = line.text, _grid()
            continue
        told = text(line.text, _STYLES.get(line.kind, ""))
        if line.person:
            told += text(f" ({line.person})", "dim")
        if line.audience != "all":
            told += text(" [secret]", "magenta")
        grid.add_row(text(line.n, "dim"), told)
        if line.kind != "outcome":
            for detail in line.details:
                grid.add_row("", text(f"  {detail}", "dim"))
    _print_phase(heading, grid)


def _grid() -> Table:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(justify="right", min_width=5, no_wrap=True)
    grid.add_column(overflow="fold")
    return grid


def _print_phase(heading: str, grid: Table) -> None:
    if grid.row_count:
        console.print()
        if heading:
            console.print(text(heading, "bold underline"))
        console.print(grid)
