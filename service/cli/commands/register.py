"""List every play in the register, save it for an auditor, or check one that was saved."""

from typing import Annotated

from typer import Argument, Option

from domain.errors import Malformed
from domain.record.checkpoints import VerifierKey
from domain.record.register import WholeRegister
from service.cli.asking import installation
from service.cli.files import given_key, read_register, replacing
from service.cli.options import Key, Witnesses
from service.cli.terminal import print_table, printed_json, say
from service.games.witnessing import Witness


def command(
    file: Annotated[str | None, Argument(help="By default, this installation's own.")] = None,
    scenario: Annotated[str, Option(help="List only its plays.")] = "",
    out: Annotated[str | None, Option(metavar="FILE.json", help="Save it.")] = None,
    key: Key = None,
    witness: Witnesses = None,
) -> int:
    if file and not key:
        raise Malformed("Give the host's verifier key (--key), or anybody could have made this.")
    if file:
        register = read_register(file)
    else:
        with installation() as app:
            register = app.register.whole()
    if out:
        with replacing(out, ".json") as saved:
            saved.write(register.model_dump_json(exclude_defaults=True).encode())
    faults = _faults(register, given_key(key) or VerifierKey.parse(register.key), witness or [])
    plays = register.plays(scenario)
    restores = [each.time for each in register.entries if each.kind == "restored"]
    studies = {each.study: each.time for each in register.entries if each.study and each.size == 1}
    if printed_json({"faults": faults, "plays": plays, "restored": restores, "studies": studies}):
        return 1 if faults else 0
    rows = (
        (p.game, p.scenario, p.parent, p.started[:16], (p.ended or "")[:16], "afterwards" * p.late)
        for p in plays
    )
    print_table(("Game", "Scenario", "Branch of", "Started", "Ended", "Entered"), rows)
    for study, time in studies.items():
        say(f"The plan of study {study} was registered at {time[:16]}.")
    for time in restores:
        say(f"The installation was restored from a backup at {time[:16]}.")
    alone = "That none is missing rests on the host's word. Name a --witness."
    say(" ".join(faults) or ("None is missing that a witness has seen." if witness else alone))
    return 1 if faults else 0


def _faults(register: WholeRegister, key: VerifierKey, witnesses: list[str]) -> list[str]:
    try:
        register.opened(key)
    except Malformed as refusal:
        return [refusal.message]
    return [
        fault for each in map(Witness.parse, witnesses) if (fault := _objection(each, register))
    ]


def _objection(witness: Witness, register: WholeRegister) -> str | None:
    """Only the witness itself can say that there is not a later register than this."""
    name, size = witness.key.name, len(register.entries)
    seen = witness.ask(0, (), register.checkpoints[0]) if witness.url else size
    if isinstance(seen, int) and seen > size:
        return f"{name} has seen {seen} entries, and this register has only {size}."
    cosigned = register.witnessed_by(witness.key)
    return (
        f"{name} has cosigned only {cosigned} of its {size} entries." if cosigned < size else None
    )
