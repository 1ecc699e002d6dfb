"""The guided form for a study's plan. It can show any plan, and loses nothing of one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar, get_args

from domain.engine.fields import Choice, Field, Number, Schema, Text
from domain.engine.forms import Hinted, Many, Members, Omissible, OneOf
from domain.errors import validating, within
from domain.exercise import FormSetUp
from domain.scenario import Scenario
from domain.seats import UMPIRE
from domain.studies.plan import MAX_PLAYS, Code, Outcome, Plan, Questionnaire, Treatment
from domain.values import MAX_INTEGER, MAX_NAME
from service.web.new_game import DICE, any_seats
from service.web.studies.change_form import ChangeForm
from service.web.studies.form_parts import FAR, Ids, Row, id_named, rows_of
from service.web.studies.questionnaire_form import (
    QuestionnaireReader,
    question_names,
    questionnaire_rows,
    questionnaires_field,
)

T = TypeVar("T")

_COUNTED = get_args(get_args(Outcome.model_fields["count"].annotation)[0])
_TAKEN = {"last": "Its last value", "highest": "Its highest", "lowest": "Its lowest"}

_AS_THEY_ARE = ("name", "questions", "plays", "consent", "bots", "dice", "each_in_a_block", "seed")
_LIMITS = ("at_least", "at_most")
_ABOUT = {
    "treatments": "Each play gets one at random. The others are compared with the first.",
    "outcomes": "One number for each play. Those that you name now count as planned.",
    "plays": "In all. Once the plan is registered, bots can suggest how many you need.",
    "consent": "Each player says yes or no to this before they play. It may be in Markdown.",
    "questionnaires": "Only the study's analysts can read the answers.",
    "codebook": "What coders will look for in the arguments, moves and messages.",
}
_ABOUT_ONCE_BEGUN = _ABOUT | {
    **dict.fromkeys(("treatments", "consent"), "Play has begun, so this can't change."),
    "outcomes": "Those that are here can't change. Any that you add is marked as added.",
    "questionnaires": "Those that are here can't change, but you can add more.",
}


class PlanForm:
    def __init__(
        self, scenario: Scenario, earlier: Plan | None = None, *, has_begun: bool = False
    ) -> None:
        about = _ABOUT_ONCE_BEGUN if has_begun else _ABOUT
        self._scenario, self._earlier = scenario, earlier
        self._changes = ChangeForm(scenario)
        self._seats = scenario.player_names | {UMPIRE: "The umpire"}
        self._form = Members(
            **{key: _explained(field, about.get(key)) for key, field in self._fields().items()}
        )

    def schema(self) -> Schema:
        return self._form.schema()

    def value(self) -> Row:
        """What it starts filled in with."""
        if (plan := self._earlier) is None:
            treatments = [{"name": "As written"}, {}]
            return {"treatments": treatments, "outcomes": [{}], "plays": 20, "dice": "shared"}
        names = self._names(plan.codebook, plan.questionnaires, plan.forms)
        return plan.model_dump(mode="json", include={*_AS_THEY_ARE} - {"seed"}) | {
            "consent": plan.consent or None,
            "treatments": [
                {"name": each.name, "changes": self._changes.rows(each.changes)}
                for each in plan.treatments
            ],
            "outcomes": [_outcome_row(each, names) for each in plan.outcomes],
            "questionnaires": questionnaire_rows(plan, self._scenario),
            "codebook": [each.model_dump(exclude={"id"}) for each in plan.codebook],
        }

    def plan(self, answer: Any, start: Mapping[str, Any]) -> Plan:
        """`start` gives its `scenario` or its `branch`."""
        given, earlier = self._form.read(answer), self._earlier
        for section in ("treatments", "outcomes", "codebook"):
            ids = Ids({each.id: each.name for each in getattr(earlier, section, ())})
            given[section] = [{"id": ids.of(row["name"]), **row} for row in given[section]]
        events = {row["id"]: row["name"] for row in given["outcomes"]}
        reader = QuestionnaireReader(self._scenario, earlier, events)
        asked = _each(given, "questionnaires", reader.read)
        codes = _each(given, "codebook", Code.model_validate)
        # In their earlier order, or a plan that is left alone would seem to be revised.
        kept = [each.id for each in earlier.forms if each.id in reader.forms] if earlier else []
        forms = [reader.forms[key] for key in dict.fromkeys([*kept, *reader.forms])]
        names = self._names(codes, asked, forms)
        lists = {
            "treatments": _each(given, "treatments", self._treatment),
            "outcomes": _each(given, "outcomes", lambda row: _outcome(row, names)),
            "questionnaires": asked,
            "forms": forms,
            "codebook": codes,
        }
        plain = {key: given[key] for key in _AS_THEY_ARE if key in given}
        if earlier and plain["consent"] == earlier.consent.strip():
            plain["consent"] = earlier.consent
        with validating():
            return Plan.model_validate({**plain, **lists, **start})

    def _treatment(self, row: Row) -> Treatment:
        """The form trims words, which must not count as a change."""
        was = self._earlier and self._earlier.treatment_by_id.get(row["id"])
        if was and self._changes.field.read(self._changes.rows(was.changes)) == row["changes"]:
            return was
        return Treatment.model_validate(row)

    def _names(
        self, codes: Sequence[Code], asked: Sequence[Questionnaire], forms: Sequence[FormSetUp]
    ) -> dict[str, dict[str, str]]:
        """What an outcome can refer to, by its key."""
        known = self._scenario.form_by_id | {each.id: each for each in forms}
        questions = question_names(asked, known)
        code_names = {each.id: each.name for each in codes}
        return {"code": code_names, "answer": questions, "forecast": questions}

    def _fields(self) -> dict[str, Field[Any]]:
        treatment = Members(name=_name("Treatment", "Tense start"), changes=self._changes.field)
        outcome = Members(
            name=_name("Outcome", "Tension at the end"),
            measure=OneOf("What is measured", dict(self._measures())),
            at_least=Omissible(Number("Make it a yes if it is at least", -FAR, FAR), None),
            at_most=Omissible(Number("Make it a yes if it is at most", -FAR, FAR), None),
        )
        code = Members(
            name=_name("Code", "Threat"),
            definition=Text("When it applies", "Says that force will follow", has_paragraphs=True),
        )
        fields: dict[str, Field[Any]] = {
            "name": _name("Name of the study", "A tense start"),
            "questions": Omissible(Many("Research questions", Text("Question"), most=50), ()),
            "treatments": rows_of("Treatments", "a treatment", treatment, 1, 12),
            "outcomes": Omissible(rows_of("Outcomes", "an outcome", outcome, most=50), ()),
            "plays": Number("How many plays you intend", 1, MAX_PLAYS),
            "consent": Omissible(Text("Consent", has_paragraphs=True), ""),
            "questionnaires": questionnaires_field(self._scenario, self._earlier),
            "codebook": Omissible(rows_of("Codebook", "a code", code, most=200), ()),
            "bots": any_seats("Seats that bots take in every play", self._seats),
            "dice": Choice("Dice", DICE),
            "each_in_a_block": Omissible(Number("Plays of each treatment in a block", 1, 10), 1),
        }
        seed = Number("Seed for the assignment, if not a random one", 0, MAX_INTEGER)
        return fields if self._earlier else fields | {"seed": Omissible(seed, None)}

    def _measures(self) -> Iterator[tuple[str, Field[Row]]]:
        """Each reads as some of an outcome's keys."""
        scenario, seat = self._scenario, Omissible(Choice("Only this seat's", self._seats), None)
        if tracks := {each.id: each.name for each in scenario.tracks}:
            take: Field[str] = Hinted(Choice("Take", _TAKEN), {"default": "last"})
            yield "track", Members("A track", track=Choice("Track", tracks), take=take)
        yield "winner", Members("Whether a seat won", winner=Choice("Seat", scenario.player_names))
        if scored := {each.id: each.name for each in scenario.players.values() if each.scored}:
            whose = Choice("Seat", scored)
            yield "objectives", Members("A seat's objectives met", objectives=whose)
        yield "fact", Members("Whether a fact was established", fact=Text("With these words in it"))
        yield "count", Members("A count", count=Choice("How many", _COUNTED), seat=seat)
        code = Text("Which code of your codebook")
        yield "code", Members("Texts with a code", code=code, seat=seat)
        question = Text("Which question of your questionnaires")
        yield "answer", Members("The mean answer to a question", answer=question, seat=seat)
        yield "forecast", Members("The score of a forecast", forecast=question, seat=seat)


def measure_of(outcome: Outcome) -> Row:
    return outcome.model_dump(exclude={"id", "name", "take", "seat", *_LIMITS}, exclude_none=True)


def _outcome_row(outcome: Outcome, names: Mapping[str, Mapping[str, str]]) -> Row:
    [(kind, value)] = measure_of(outcome).items()
    details = {kind: names.get(kind, {}).get(value, value)}
    details |= outcome.model_dump(include={"take" if outcome.track else "seat"}, exclude_none=True)
    return outcome.model_dump(include={"name", *_LIMITS}) | {"measure": {kind: details}}


def _outcome(row: Row, names: Mapping[str, Mapping[str, str]]) -> Outcome:
    measure = dict(row["measure"])
    for kind in measure.keys() & names:
        what = "code" if kind == "code" else "question"
        measure[kind] = id_named(measure[kind], what, names[kind])
    return Outcome.model_validate({key: row[key] for key in ("id", "name", *_LIMITS)} | measure)


def _each(given: Row, section: str, read: Callable[[Row], T]) -> list[T]:
    """A refusal says which row it is about, so that the page can put it there."""
    made = []
    for place, row in enumerate(given[section]):
        with within(section), within(place), validating():
            made.append(read(row))
    return made


def _name(label: str, example: str) -> Text:
    return Text(label, example, MAX_NAME)


def _explained(field: Field[Any], about: str | None) -> Field[Any]:
    if about is None:
        return field
    hinted: Field[Any] = Hinted(field, {"description": about})
    return Omissible(hinted, field.default) if isinstance(field, Omissible) else hinted
