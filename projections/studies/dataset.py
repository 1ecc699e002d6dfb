"""A whole study as one tidy table, with a row for each observation, and its dictionary."""

from collections.abc import Iterator

from domain.patches import settings
from domain.studies.ledger import Ledger, Play
from projections.reports.rows import Cell, Sheet
from projections.studies.cases import Case, Evidence
from projections.studies.observations import EVERYBODY, Kind, Observation

COLUMNS = {
    "study": "The study's id.",
    "treatment": "The id of the play's treatment.",
    "game": "The id of the play's game.",
    "play": "The play's name.",
    "origin": "assigned (at random), bots (likewise), joined or imported.",
    "played_by": "people, bots, people-and-bots or nobody. Never pool bots' plays with people's.",
    "status": "ended, live or left-out. A play that was left out has only its row of kind play.",
    "kind": "What sort of observation this is.",
    "item": "Which one of that sort.",
    "number": "Its value, if that is a number.",
    "text": "Its words, with pseudonyms in place of the names of those who played.",
    "seat": "Whose it is, or all.",
    "person": "A pseudonym that holds across the study. Otherwise a coder, bot, unnamed or all.",
    "time": "When, in UTC.",
    "turn": "The turn that the play was in.",
    "event": "The number of the event in the game's record.",
}
KINDS: dict[Kind, str] = {
    "play": "One for each play. The text is why it was left out, or else who won.",
    "outcome": "An outcome's value in a play that has ended.",
    "track": "A track's new value. The text is 'opening' for its value as the play began.",
    "roll": "The item is the dice, the number their total, and the text their purpose.",
    "fact": "A fact that was established.",
    "argument": "The number is 1 if it succeeded, and 0 if it failed.",
    "reason": "The item says whether it was for or against an argument.",
    "move": "A written move, as it was last handed in. The item is its form.",
    "message": "The item is its channel.",
    "inject": "A message that came from the list of injects. It is neither counted nor coded.",
    "answer": "To a questionnaire. The item is QUESTIONNAIRE/FIELD.",
    "score": "The Brier score of a forecast that was made before its event was known.",
    "note": "An observer's note.",
    "coding": "One coder's tag on the text at that event. The item is the code, or none.",
    "code": "A code that the text at that event finally has.",
}


def dataset(evidence: Evidence) -> Sheet:
    ledger, cases = evidence.ledger, {case.play.game: case for case in evidence.cases}
    rows = [
        row for play in ledger.plays.values() for row in _rows(ledger, play, cases.get(play.game))
    ]
    return Sheet("dataset", tuple(COLUMNS), rows).marked(ledger.scenario.markings)


def dictionary(ledger: Ledger) -> Sheet:
    plan, rows = ledger.plan, list[tuple[Cell, ...]]()
    scenarios = [ledger.scenario_of(treatment) for treatment in plan.treatment_by_id]
    rows += [("column", name, "", meaning) for name, meaning in COLUMNS.items()]
    rows += [("kind", name, "", meaning) for name, meaning in KINDS.items()]
    rows += [("treatment", t.id, t.name, "\n".join(settings(t.changes))) for t in plan.treatments]
    for outcome in plan.outcomes:
        measure = outcome.model_dump(exclude={"id", "name"}, exclude_defaults=True)
        rows.append(("outcome", outcome.id, outcome.name, "; ".join(settings(measure))))
    for name, field in ledger.fields_asked.items():
        options = (
            f"{n} = {each}" if field.kind == "scale" else each
            for n, each in enumerate(field.options, 1)
        )
        rows.append(("answer", name, field.name, "; ".join((field.kind, *options))))
    rows += [("code", code.id, code.name, code.definition) for code in plan.codebook]
    tracks = {track.id: track.name for scenario in scenarios for track in scenario.tracks}
    rows += [("track", track, name, "") for track, name in tracks.items()]
    sheet = Sheet("dictionary", ("about", "id", "name", "meaning"), rows)
    return sheet.marked(ledger.scenario.markings)


def _rows(ledger: Ledger, play: Play, case: Case | None) -> Iterator[tuple[Cell, ...]]:
    about = ledger.study, play.treatment, play.game, play.name, play.origin
    if case is None:
        assert play.left_out
        reason, time = play.left_out.reason, play.left_out.time
        left_out = Observation("play", "play", None, reason, EVERYBODY, EVERYBODY, time, 0, 0)
        yield *about, "bots" if play.origin == "bots" else None, "left-out", *left_out
        return
    standing = case.played_by(ledger.plan), "ended" if case.counts else "live"
    yield from ((*about, *standing, *each) for each in _observations(case, ledger))


def _observations(case: Case, ledger: Ledger) -> Iterator[Observation]:
    observed, plan = case.observed, ledger.plan
    time = observed.ended or case.play.entry.time
    whole = EVERYBODY, EVERYBODY, time, observed.turn, observed.version
    yield Observation("play", "play", None, observed.winner or "", *whole)
    for outcome in plan.outcomes:
        if (value := case.measure(outcome, plan)) is not None:
            yield Observation("outcome", outcome.id, value, "", *whole)
    yield from (*observed.observations, *case.said, *case.scores(plan))
    for text in case.texts:
        for coder, coding in case.codings.get(text.event, {}).items():
            by = text._replace(kind="coding", number=None, person=coder, time=coding.time)
            tags = [(tag.code, tag.quote) for tag in coding.tags]
            yield from (
                by._replace(item=code, text=quote) for code, quote in tags or [("none", "")]
            )
    yield from (text._replace(kind="code", item=code, number=1) for text, code in case.coded())
