"""What one seat sees of a game at one moment."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Any

import orjson
from pydantic import ConfigDict, Field
from pydantic_core import to_jsonable_python

from domain.engine.fields import as_fractions
from domain.engine.game import Game
from domain.events import Modifier
from domain.scenario import Scenario
from domain.seats import UMPIRE, Audience
from domain.secrecy import Viewer
from domain.state import Prompt, State
from domain.table import DRAW_PILE, Argument, Card, Piece, Sheet, Table
from domain.values import Model
from domain.wording import Wording
from projections.views.clock_view import ClockView, clock_view
from projections.views.contacts import ContactView, MarkView, contact_view
from projections.views.phrases import Phrasebook
from projections.views.scores import ScoreView, scores
from projections.views.sheets import AnswerView, answers_to

_ID = attrgetter("id")


class ModifierView(Model):
    source: str
    value: int
    text: str


class OddsView(Model):
    outcomes: dict[str, str] = Field(description="Each outcome's chance, as a fraction")
    modifiers: list[ModifierView]


class PromptView(Model):
    model_config = ConfigDict(serialize_by_alias=True)

    id: int
    seat: str
    kind: str
    text: str
    about: dict[str, Any]
    odds: OddsView | None
    form: dict[str, Any] = Field(
        alias="schema", description="JSON Schema of the answer. Empty for another seat's prompt"
    )


class ActionView(Model):
    model_config = ConfigDict(serialize_by_alias=True)

    id: str
    seat: str
    text: str
    about: int | None = Field(description="The argument that it would bear on. Send it back")
    about_text: str
    form: dict[str, Any] = Field(alias="schema")


class PieceView(Model):
    id: str
    owner: str | None
    kind: str
    place: str | None
    name: str
    status: str
    traits: dict[str, Any]
    notes: list[str] = Field(description="Its traits, in words")
    audience: Audience


class CardView(Model):
    id: str
    deck: str
    pile: str
    name: str
    text: str
    audience: Audience


class MarkerView(Model):
    id: str
    value: Any
    text: str
    audience: Audience


class ReasonView(Model):
    seat: str
    side: str
    text: str


class ArgumentView(Model):
    id: int
    seat: str
    kind: str
    action: str
    result: str
    reasons: list[ReasonView]
    cites: list[int]
    details: dict[str, Any]
    rating: str | None
    modifiers: list[ModifierView]
    outcome: str | None
    audience: Audience


class FactView(Model):
    id: int
    turn: int
    text: str
    audience: Audience


class SheetView(Model):
    id: int
    seat: str
    form: str = Field(description="Its name")
    answers: list[AnswerView]


class GameView(Model):
    id: str
    scenario: str
    seat: str
    version: int
    time: str
    started: bool
    ended: bool
    winner: str | None
    verdict: str = Field(description="How the game ended, in words")
    scores: list[ScoreView] = Field(description="Of the objectives, once the game has ended")
    dice: str = Field(description="Where the next roll comes from: seed, shared or table")
    turn: int
    phase: str
    heading: str = Field(description="The turn and phase, in words")
    tracks: dict[str, int]
    markers: list[MarkerView]
    pieces: list[PieceView] = Field(description="A side's include its contacts")
    contacts: list[ContactView] = Field(description="The white cell is given every side's")
    marks: list[MarkView]
    cards: list[CardView] = Field(description="Those out of the draw piles")
    arguments: list[ArgumentView] = Field(description="Those not yet settled")
    last_argument: ArgumentView | None
    facts: list[FactView] = Field(description="The latest that stand")
    sheets: list[SheetView] = Field(description="The forms handed in this turn")
    clock: ClockView | None
    prompts: list[PromptView]
    rolling: bool = Field(description="Shared dice are in the air, for two seconds at most")
    actions: list[ActionView] = Field(description="What may be done out of turn")

    def as_json(self) -> bytes:
        """orjson writes forms that list a thousand pieces several times as fast as pydantic."""
        members = vars(self) | {"pieces": list(map(vars, self.pieces))}
        return orjson.dumps(members, default=_members, option=orjson.OPT_NON_STR_KEYS)


def _members(view: Any) -> Any:
    if type(view) in (ActionView, PromptView):
        return {"schema" if name == "form" else name: value for name, value in view}
    return vars(view) if hasattr(view, "model_dump") else to_jsonable_python(view)


def view_of(
    game_id: str,
    state: State,
    scenario: Scenario,
    wording: Wording,
    viewer: Viewer,
    rules: Game | None = None,
    described: "DescribedPieces | None" = None,
) -> GameView:
    """`scenario` is the viewer's own copy. Only forms and odds need the `rules`, at this state."""
    table = viewer.table(state.table)
    words = Phrasebook(wording, scenario, table)
    ending, prompts = state.ending, viewer.prompts(state)
    return GameView(
        id=game_id,
        scenario=scenario.id,
        seat=viewer.seat,
        version=state.version,
        time=state.cause.time,
        started=state.started,
        ended=ending is not None,
        winner=ending.winner if ending else None,
        verdict=words.verdict(ending) if ending else "",
        scores=scores(scenario, table) if ending else [],
        dice=_next_dice(state, viewer),
        turn=table.turn,
        phase=table.phase,
        heading=words.heading(table.turn, table.phase, table.about),
        tracks={track: table.track(track) for track in table.tracks},
        markers=_markers(table, words),
        pieces=(described or DescribedPieces()).views(viewer, table, words),
        contacts=[
            contact_view(each, table.turn, words, knows_truth=viewer.sees_everything)
            for each in table.contacts.values()
        ],
        marks=[
            MarkView(id=each.mark, **each.model_dump(exclude={"mark", "person"}))
            for each in table.marks.values()
        ],
        cards=[_card(card, words) for card in table.cards.values() if card.pile != DRAW_PILE],
        arguments=[_argument(argument, words) for argument in table.arguments.values()],
        last_argument=_argument(table.settled[-1], words) if table.settled else None,
        facts=[FactView(**fact._asdict()) for fact in table.facts],
        sheets=[_sheet(seat, sheet, words) for seat, sheet in table.sheets.items()],
        clock=clock_view(state.session.clock, scenario),
        prompts=[
            _prompt(prompt, words, viewer, rules)
            for prompt in prompts
            if not prompt.is_for_shared_dice
        ],
        rolling=any(prompt.is_for_shared_dice for prompt in prompts),
        actions=_actions(rules, words, viewer) if rules else [],
    )


class DescribedPieces:
    """One viewer's pieces as they last were. From one view to the next, few of them change."""

    def __init__(self) -> None:
        self._table, self._names = Table(), (dict[str, str](), dict[str, str]())
        self._pieces: dict[str, Piece] = {}
        self._known: dict[str, PieceView] = {}
        self._views: list[PieceView] = []

    def views(self, viewer: Viewer, table: Table, words: Phrasebook) -> list[PieceView]:
        if self._names != (words.pieces, words.faces):  # A trait may name a piece or a card.
            self._pieces = {}
        elif (table.pieces, table.contacts) == (self._table.pieces, self._table.contacts):
            return self._views
        picture = viewer.picture(table)
        ids = list(map(_ID, picture))
        for piece, then in zip(picture, map(self._pieces.get, ids), strict=True):
            if then is not piece and then != piece:
                self._pieces[piece.id], self._known[piece.id] = piece, piece_view(piece, words)
        self._views = list(map(self._known.__getitem__, ids))
        self._table, self._names = table, (words.pieces, words.faces)
        return self._views


def piece_view(piece: Piece, words: Phrasebook) -> PieceView:
    traits = {**piece.traits, **{name: secret.value for name, secret in piece.secrets.items()}}
    notes = [words.trait(name, value) for name, value in traits.items()]
    return PieceView(
        id=piece.id,
        owner=piece.owner,
        kind=piece.kind,
        place=piece.place,
        name=piece.label,
        status=piece.status,
        traits=traits,
        notes=[note for note in notes if note],
        audience=piece.audience,
    )


def modifier_view(modifier: Modifier, words: Phrasebook) -> ModifierView:
    return ModifierView(source=modifier.source, value=modifier.value, text=words.modifier(modifier))


def _next_dice(state: State, viewer: Viewer) -> str:
    dice = state.dice
    behind_the_screen = (
        dice.screen.source if dice.screen and viewer.sees(dice.screen.audience) else None
    )
    return "table" if dice.next_at_table else behind_the_screen or dice.source


def _markers(table: Table, words: Phrasebook) -> list[MarkerView]:
    return [
        MarkerView(id=name, value=marker.value, text=text, audience=marker.audience)
        for name, marker in table.markers.items()
        if (text := words.marker(name, marker.value))
    ]


def _sheet(seat: str, sheet: Sheet, words: Phrasebook) -> SheetView:
    name, answers = words.scenario.form_by_id[sheet.form].name, sheet.answers
    return SheetView(
        id=sheet.id, seat=seat, form=name, answers=answers_to(sheet.form, answers, words)
    )


def _card(card: Card, words: Phrasebook) -> CardView:
    face = words.scenario.face_by_id.get(card.face)
    return CardView(
        id=card.id,
        deck=card.deck,
        pile=card.pile,
        name=words.card(card.id),
        text=face.full_text if face else "",
        audience=card.audience,
    )


def _argument(argument: Argument, words: Phrasebook) -> ArgumentView:
    return ArgumentView(
        id=argument.id,
        seat=argument.seat,
        kind=argument.kind,
        action=argument.action,
        result=argument.result,
        reasons=[ReasonView(seat=r.seat, side=r.side, text=r.text) for r in argument.reasons],
        cites=list(argument.cites),
        details=dict(argument.details),
        rating=argument.rating,
        modifiers=[modifier_view(modifier, words) for modifier in argument.modifiers],
        outcome=argument.outcome,
        audience=argument.audience,
    )


def _prompt(prompt: Prompt, words: Phrasebook, viewer: Viewer, rules: Game | None) -> PromptView:
    schema: Mapping[str, Any] = {}
    if rules and viewer.sees_choices_of(prompt.seat):
        schema = rules.form(prompt.id).schema()
    shown = None
    if odds := rules and rules.odds(prompt.id):
        modifiers = [modifier_view(modifier, words) for modifier in odds.modifiers]
        shown = OddsView(outcomes=as_fractions(odds.chances), modifiers=modifiers)
    return PromptView(
        id=prompt.id,
        seat=prompt.seat,
        kind=prompt.kind,
        text=words.prompt(prompt),
        about=dict(prompt.about),
        odds=shown,
        schema=dict(schema),
    )


def _actions(rules: Game, words: Phrasebook, viewer: Viewer) -> list[ActionView]:
    def offered(action: str, seat: str, schema: dict[str, Any]) -> ActionView:
        about, text = rules.subject(action, seat), words.action(action)
        said = words.arguments.get(about, "") if about else ""
        return ActionView(
            id=action, seat=seat, text=text, about=about, about_text=said, schema=schema
        )

    seats = filter(viewer.sees_choices_of, (*rules.scenario.players, UMPIRE))
    return [
        offered(action, seat, form.schema())
        for seat in seats
        for action in rules.ruleset.actions
        if (form := rules.offer(action, seat))
    ]
