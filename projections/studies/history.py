"""What was planned in a study and what was added, in sentences."""

from collections.abc import Iterable, Iterator

from domain.studies.ledger import Joined, Ledger, LeftOut, Planned, PutBack, Settled
from domain.studies.plan import Plan
from projections.documents import blocks as b
from projections.reports.figures import counted

_LISTS = ("treatments", "outcomes", "forms", "questionnaires", "codebook")


def describe_history(history: Iterable[tuple[str, str]]) -> Iterator[b.Block]:
    yield b.Heading("What was planned, and what was added")
    yield b.Grid(("When", "What"), [(time[:16].replace("T", " "), told) for time, told in history])


def told_of(ledger: Ledger) -> Iterator[tuple[str, str]]:
    """The ledger in sentences, without the plays that were started as planned."""
    before: Plan | None = None
    plays = 0
    for entry in ledger.entries:
        name = ledger.plays[entry.game].name if not isinstance(entry, Planned) else ""
        match entry:
            case Planned() if before is None:
                before = Plan.model_validate(entry.plan)
                how = "chosen" if entry.is_seed_chosen else "drawn at random"
                yield entry.time, f"The plan was registered. Its seed, {before.seed}, was {how}."
            case Planned():
                changes = _changes(before, before := Plan.model_validate(entry.plan))
                after = counted(plays, "play")
                yield entry.time, f"After {after}, the plan was revised: {changes}."
            case Joined():
                treatment = ledger.plan.treatment_by_id[entry.treatment].name
                yield entry.time, f"{name} joined as '{treatment}'. It was not assigned."
            case LeftOut():
                yield entry.time, f"{name} was left out: {entry.reason}"
            case PutBack():
                yield entry.time, f"{name} was put back."
            case Settled():
                what = "happened" if entry.happened else "did not happen"
                asked = ledger.fields_asked[entry.forecast].name
                yield entry.time, f"In {name}, the event of '{asked}' {what}."
        plays += entry.kind in ("started", "joined")


def _changes(before: Plan | None, after: Plan) -> str:
    changed = []
    for key, value in after:
        if (was := getattr(before, key)) != value:
            added = [each for each in value if each not in was] if key in _LISTS else []
            new = [getattr(each, "name", each.id) for each in added]
            new = [f"{was:,} became {value:,}"] if key == "plays" else new
            changed.append(f"{key} ({', '.join(new)})" if new else key)
    return "; ".join(changed)
