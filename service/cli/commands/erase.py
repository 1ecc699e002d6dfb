"""Erase a participant's name for good, from every game and from all later exports."""

from service.cli.asking import installation
from service.cli.terminal import reply


def command(name: str) -> None:
    with installation() as app:
        erasure = app.people.erase(name)
    older = ", ".join(erasure.still_in)
    reply(
        erasure,
        f"Erased the name from {len(erasure.erased_from)} games and their branches.",
        f"Erased {erasure.accounts} accounts." if erasure.accounts else "",
        older and f"It is still in what an earlier whitecell signed, in these games: {older}.",
        "Backups and records that were made before now still hold it.",
    )
