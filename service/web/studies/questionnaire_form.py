"""The part of a plan's form that sets up its questionnaires."""

from collections.abc import Mapping, Sequence
from typing import Any

from domain.engine.fields import Choice, Field, Flag, Number, Settled, Text
from domain.engine.forms import Hinted, Many, Members, Omissible, OneOf
from domain.errors import Malformed, within
from domain.exercise import FieldSetUp, FormSetUp
from domain.scenario import Scenario
from domain.seats import UMPIRE
from domain.studies.plan import Plan, Questionnaire
from domain.values import MAX_NAME
from service.web.new_game import any_seats
from service.web.studies.form_parts import FAR, Ids, Row, id_named, rows_of

_AGREEMENT = ["Strongly disagree", "Disagree", "Neither", "Agree", "Strongly agree"]
_PLAIN_KINDS = {"text": "A few words", "paragraphs": "A longer answer", "flag": "A box to tick"}
_WITH_OPTIONS = {
    "scale": "A scale, lowest point first",
    "choice": "One of some options",
    "choices": "Any of some options",
}


def questionnaires_field(scenario: Scenario, earlier: Plan | None) -> Field[Any]:
    when: dict[str, Field[Row]] = {
        "before": Settled({"when": "before"}, "Before play"),
        "during": Number("As this turn begins", 1, FAR).to(lambda n: {"when": "during", "turn": n}),
        "after": Settled({"when": "after"}, "After play"),
    }
    question = Members(
        name=Text("Question", "How likely is war?", MAX_NAME),
        answer=OneOf("Its answer", _answers(is_revising=earlier is not None)),
        optional=Omissible(Flag("It may be left blank"), False),
    )
    offered = {each.id for each in scenario.forms}
    offered |= {each.form for each in earlier.questionnaires} if earlier else set()
    forms = {key: each.name for key, each in scenario.form_by_id.items() if key in offered}
    asks: dict[str, Field[Any]] = {
        "questions": rows_of("Questions", "a question", question, 0 if forms else 1),
        "form": Omissible(Choice("Or one of the scenario's forms", forms), None),
    }
    row = Members(
        name=Text("Its title, which the players see", "Before you begin", MAX_NAME),
        when=OneOf("When it opens", when),
        seats=any_seats("Ask only these seats", scenario.player_names | {UMPIRE: "The umpire"}),
        **{key: field for key, field in asks.items() if forms or key != "form"},
    )
    return Omissible(rows_of("Questionnaires", "a questionnaire", row, most=50), ())


def _answers(*, is_revising: bool) -> dict[str, Field[Row]]:
    def listing(kind: str) -> Field[Row]:
        options = Many(_WITH_OPTIONS[kind], Text("Option", longest=MAX_NAME), least=1)
        shown: Field[Any] = Hinted(options, {"default": _AGREEMENT} if kind == "scale" else {})
        return shown.to(lambda given: {"kind": kind, "options": given})

    event: Field[str] = Hinted(
        Text("The yes-or-no outcome that settles it", longest=MAX_NAME),
        {"description": "With none, you say how it came out in each play."},
    )
    forecast = Members("A forecast, in per cent", event=Omissible(event, None))
    number = Members(
        "A number",
        min=Omissible(Number("At least", -1000 * FAR, 1000 * FAR), 0),
        max=Omissible(Number("At most", -1000 * FAR, 1000 * FAR), None),
    )
    kinds: dict[str, Field[Row]] = {kind: listing(kind) for kind in _WITH_OPTIONS}
    kinds["forecast"] = forecast.to(lambda given: {"kind": "forecast", **given})
    kinds["number"] = number.to(lambda given: {"kind": "number", **given})
    kinds |= {kind: Settled({"kind": kind}, words) for kind, words in _PLAIN_KINDS.items()}
    return kinds | ({"kept": Settled({}, "As the plan's file has it")} if is_revising else {})


def when_of(asked: Questionnaire) -> str:
    return f"turn {asked.turn}" if asked.turn else asked.when


def question_names(
    asked: Sequence[Questionnaire], forms: Mapping[str, FormSetUp]
) -> dict[str, str]:
    """By QUESTIONNAIRE/FIELD. The same thing is often asked before and after."""
    return {
        f"{each.id}/{field.id}": f"{field.name} ({when_of(each)})"
        for each in asked
        for field in (forms[each.form].fields if each.form in forms else ())
    }


def questionnaire_rows(plan: Plan, scenario: Scenario) -> list[Row]:
    own, forms = {each.id: each for each in plan.forms}, plan.forms_with(scenario)

    def row(asked: Questionnaire) -> Row:
        events = {field: plan.outcome_by_id[each].name for field, each in asked.events.items()}
        fields = own[asked.form].fields if asked.form in own else ()
        return {
            "name": forms[asked.form].name if asked.form in forms else asked.form,
            "when": {"during": asked.turn} if asked.turn else asked.when,
            "seats": list(asked.seats or ()),
            "questions": [_question_row(field, events.get(field.id)) for field in fields],
            **({} if fields else {"form": asked.form}),
        }

    return [row(each) for each in plan.questionnaires]


def _question_row(field: FieldSetUp, event: str | None) -> Row:
    answers: dict[str, Any] = {
        **{kind: kind for kind in _PLAIN_KINDS},
        **{kind: {kind: list(field.options)} for kind in _WITH_OPTIONS},
        "forecast": {"forecast": {"event": event}},
        "number": {"number": {"min": field.min, "max": field.max}},
    }
    answer = answers.get(field.kind, "kept")
    return {"name": field.name, "answer": answer, "optional": field.optional}


class QuestionnaireReader:
    """Turns the form's rows into a plan's `forms` and `questionnaires`."""

    def __init__(self, scenario: Scenario, earlier: Plan | None, events: Mapping[str, str]) -> None:
        """`events` are the names of the outcomes, by id."""
        self._events = events
        self._earlier = {each.id: each for each in earlier.questionnaires} if earlier else {}
        self._earlier_forms = {each.id: each for each in earlier.forms} if earlier else {}
        known = scenario.form_by_id | self._earlier_forms
        self._form_ids = Ids(dict.fromkeys(known, ""))
        titles = {form.id: form.name for form in known.values()}
        self._ids = Ids(
            {q.id: f"{titles.get(q.form, q.form)} {when_of(q)}" for q in self._earlier.values()}
        )
        in_use = {each.form for each in self._earlier.values()}
        self.forms = {key: form for key, form in self._earlier_forms.items() if key not in in_use}

    def read(self, row: Row) -> Questionnaire:
        when = when_of(Questionnaire(id="new", form="new", **row["when"]))
        name = self._ids.of(f"{row['name']} {when}", when)
        earlier = self._earlier.get(name)
        if bool(row["questions"]) == bool(row.get("form")):
            raise Malformed("Give it either some questions, or one of the scenario's forms.")
        if row["questions"]:
            was = self._earlier_forms.get(earlier.form) if earlier else None
            form, events = self._own_form(row, was)
        else:
            form = row["form"]
            events = earlier.events if earlier and earlier.form == form else {}
        seats = row["seats"] or None
        return Questionnaire(id=name, form=form, seats=seats, events=events, **row["when"])

    def _own_form(self, row: Row, earlier: FormSetUp | None) -> tuple[str, dict[str, str]]:
        before = {each.id: each for each in earlier.fields} if earlier else {}
        ids, fields, events = Ids({key: each.name for key, each in before.items()}), [], {}
        for place, question in enumerate(row["questions"]):
            name, answer = ids.of(question["name"]), dict(question["answer"])
            with within("questions"), within(place):
                if event := answer.pop("event", None):
                    events[name] = id_named(event, "outcome", self._events)
                was = before.get(name)
                kept = was.as_data() if was and answer.get("kind", was.kind) == was.kind else {}
                if not (kept or answer):
                    raise Malformed("The plan has no such question yet. Choose a kind of answer.")
            fields.append({**kept, "id": name, **question, **answer})
            del fields[-1]["answer"]
        form = FormSetUp.model_validate({"id": "new", "name": row["name"], "fields": fields})
        # Two questionnaires share a form for as long as they ask the same.
        if earlier:
            form = form.model_copy(update={"id": earlier.id})
        if not earlier or self.forms.get(earlier.id, form) != form:
            form = form.model_copy(update={"id": self._form_ids.of(row["name"])})
        self.forms[form.id] = form
        return form.id, events
