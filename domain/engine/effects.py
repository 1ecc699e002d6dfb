"""The changes that an umpire can make to the table, in a ruling or as an argument's results."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, partial
from typing import Any, NamedTuple

from domain.engine.board_fields import AnyPiece, any_place
from domain.engine.contact_forms import ContactForms, Deed
from domain.engine.facts import FactChoice
from domain.engine.fields import Choice, Field, Lazy, Number, Settled, Text, spoken
from domain.engine.forms import Form, Many, Members, Omissible, OneOf
from domain.engine.hands import Hands
from domain.engine.revealing import add_piece, show_piece
from domain.engine.ruleset import Vocabulary
from domain.errors import Illegal, Malformed
from domain.seats import ALL, STAFF, Audience, either_of, only
from domain.table import DISCARDS, DRAW_PILE, IN_PLAY, Piece
from domain.values import MAX_NAME

_TRACK_LIMIT = 1_000_000


class Effect(NamedTuple):
    """`piece` is the piece that it needs, and `words` is any text that it puts on the table."""

    kind: str
    apply: Callable[[], object]
    piece: str | None = None
    words: str = ""


def apply_effects(effects: Iterable[Effect]) -> None:
    for effect in effects:
        effect.apply()


def effects_field(kinds: Mapping[str, Field[Effect]]) -> Field[tuple[Effect, ...]]:
    return Many("Effects", OneOf("Effect", kinds)).where(_no_piece_is_used_once_removed)


def _no_piece_is_used_once_removed(effects: tuple[Effect, ...]) -> None:
    removed = set()
    for effect in effects:
        if effect.piece in removed:
            raise Illegal("effects", f"'{effect.piece}' is removed earlier in this list.")
        if effect.kind == "remove":
            removed.add(effect.piece)


class Effects:
    """The form for each kind of effect, for the table as it stands. Facts credit `argument`."""

    def __init__(self, game: Hands, vocabulary: Vocabulary, argument: int | None = None) -> None:
        self._game = game
        self._vocabulary = vocabulary
        self._argument = argument
        self._seats = game.scenario.player_names

    def kinds(self) -> dict[str, Field[Effect]]:
        """Those that have something on the table to act on."""
        table = self._game.table
        kinds: dict[str, Callable[[], Field[Effect]]] = {"fact": self.fact}
        if table.tracks:
            kinds["track"] = self.track
        if table.pieces:
            kinds |= {"move": self.move, "change": self.change, "trait": self.trait}
            kinds |= {"show": self.show, "remove": self.remove}
        kinds["place"] = self.place
        if table.cards:
            kinds["card"] = self.card
        if self._vocabulary.markers:
            kinds["marker"] = self.marker
        for kind, form in ContactForms(self._game).of_control().items():
            kinds[kind] = partial(_as_an_effect, kind, form)
        return {kind: Lazy(form) for kind, form in kinds.items()}

    @cached_property
    def _piece(self) -> AnyPiece:
        return AnyPiece("Piece", self._game.table)

    def fact(self) -> Field[Effect]:
        def build(text: str, reverses: int | None, seen_by: Audience | None) -> Effect:
            def establish() -> None:
                with game.in_private(game.audience if seen_by is None else seen_by):
                    game.establish(text, self._argument, reverses=reverses)

            return Effect("fact", establish, words=text)

        game = self._game
        facts = FactChoice("It reverses", game.table, public=False)
        return Form(
            build,
            "Establish a fact",
            text=Text("Fact", "The ground is still wet"),
            reverses=Omissible(facts.to(int), None) if facts.options else Settled(None),
            seen_by=self._seen_by(),
        )

    def track(self) -> Field[Effect]:
        def build(track: str, by: int | None, to: int | None) -> Effect:
            if by is not None and to is None:
                return Effect("track", lambda: self._game.adjust(track, by))
            if to is not None and by is None:
                return Effect("track", lambda: self._game.set_track(track, to))
            raise Malformed("Give either 'by' or 'to'.")

        named = self._game.scenario.track_by_id
        tracks = {t: named[t].name if t in named else spoken(t) for t in self._game.table.tracks}
        members = Members(
            "Change a track",
            track=Choice("Track", tracks),
            by=Omissible(_Amount("By", -_TRACK_LIMIT, _TRACK_LIMIT), None),
            to=Omissible(_Amount("Or to", -_TRACK_LIMIT, _TRACK_LIMIT), None),
        )
        return members.to(lambda given: build(**given))

    def move(self) -> Field[Effect]:
        def build(piece: str, to: str) -> Effect:
            return Effect("move", lambda: self._game.move(piece, to), piece)

        return Form(build, "Move a piece", piece=self._piece, to=any_place("To", self._game.board))

    def change(self) -> Field[Effect]:
        def build(piece: str, **changes: Any) -> Effect:
            status = changes["status"] or ""
            return Effect("change", lambda: self._game.change(piece, **changes), piece, status)

        return Form(
            build,
            "Change a piece",
            piece=self._piece,
            status=Omissible(Text("Status", "shaken", MAX_NAME), None),
            name=Omissible(Text("Name", "Scratch force", MAX_NAME), None),
            kind=Omissible(self._kind(), None),
            owner=Omissible(Choice("Owner", self._seats), None),
        )

    def trait(self) -> Field[Effect]:
        def build(piece: str, trait: tuple[str, Any]) -> Effect:
            return Effect("trait", lambda: self._set_trait(piece, *trait), piece)

        def free(name: str, value: str | None) -> tuple[str, Any]:
            if name in self._vocabulary.traits:
                raise Malformed(f"The rules read '{name}', so give it as {{'{name}': value}}.")
            return name, value

        other = Form(
            free,
            "Another trait",
            name=Text("Trait", "note", 80),
            value=Omissible(Text("Value", "under watch", MAX_NAME), None),
        )
        traits = OneOf("Trait", {**_tagged(self._vocabulary.traits), "other": other})
        return Form(build, "Set a piece's trait", piece=self._piece, trait=traits)

    def show(self) -> Field[Effect]:
        def build(piece: str, seen_by: Audience | None) -> Effect:
            return Effect("show", lambda: show_piece(self._game, piece, seen_by), piece)

        return Form(build, "Reveal or hide a piece", piece=self._piece, seen_by=self._seen_by())

    def remove(self, label: str = "Remove a piece") -> Field[Effect]:
        def build(piece: str) -> Effect:
            return Effect("remove", lambda: self._game.remove(piece), piece)

        return Form(build, label, piece=self._piece)

    def place(self) -> Field[Effect]:
        def build(seen_by: Audience | None, **piece: Any) -> Effect:
            return Effect("place", lambda: add_piece(self._game, Piece("", **piece), seen_by))

        return Form(
            build,
            "Add a piece",
            name=Text("Name", "Reinforcements", MAX_NAME),
            kind=self._kind(),
            owner=Omissible(Choice("Owner", self._seats), None),
            place=any_place("Place", self._game.board),
            seen_by=self._seen_by(),
        )

    def card(self) -> Field[Effect]:
        def build(card: str, to: str) -> Effect:
            return Effect("card", lambda: self._move_card(card, to))

        cards = self._game.table.cards.values()
        names = {card.id: self._game.scenario.card_label(card.face) for card in cards}
        piles = {card.pile: spoken(card.pile) for card in cards if card.pile not in STAFF}
        piles |= {DRAW_PILE: "Draw pile", DISCARDS: "Discards"} | self._seats
        return Form(build, "Move a card", card=Choice("Card", names), to=Choice("To", piles))

    def marker(self) -> Field[Effect]:
        markers = OneOf("Set a marker", _tagged(self._vocabulary.markers))
        return markers.to(lambda marked: Effect("marker", lambda: self._game.mark(*marked)))

    def _set_trait(self, piece: str, trait: str, value: Any) -> None:
        """One that the rules read is seen with the piece. Any other can be kept private."""
        game, changed = self._game, self._game.table.pieces[piece]
        told = game.confined(changed.audience)
        is_a_confidence = game.confined() != ALL and trait not in self._vocabulary.traits
        if secret := changed.secrets.get(trait):
            game.confide(piece, {trait: value}, secret.audience)
        elif is_a_confidence and told != changed.audience:
            game.confide(piece, {trait: value}, told)
        else:
            game.change(piece, traits={trait: value})

    def _move_card(self, card: str, to: str) -> None:
        """Those who could see it see it go, unless it goes into a hand. One in play binds all."""
        before = self._game.table.cards[card]
        saw_it = ALL if to == IN_PLAY else () if before.pile == DRAW_PILE else before.audience
        audience = only(to) if to in self._seats else either_of(self._game.confined(), saw_it)
        self._game.move_cards([card], to, audience)

    def _kind(self) -> Field[str]:
        kinds = self._vocabulary.kinds
        return Text("Kind", "infantry", 80) if kinds is None else Choice("Kind", kinds)

    def _seen_by(self) -> Field[Audience | None]:
        seats = Many("Seen only by", Choice("Seat", self._seats), distinct=True)
        return Omissible(seats.to(lambda chosen: only(*chosen)), None)


def _as_an_effect(kind: str, form: Callable[[], Field[Deed]]) -> Field[Effect]:
    return form().to(lambda deed: Effect(kind, deed))


class _Amount(Number):
    """Any size is allowed, but a random umpire keeps to small ones."""

    def sample(self, rng: Any) -> int:
        return int(rng.randint(-5, 12))


def _tagged(fields: Mapping[str, Field[Any]]) -> dict[str, Field[tuple[str, Any]]]:
    def tag(name: str) -> Field[tuple[str, Any]]:
        return fields[name].to(lambda value: (name, value))

    return {name: tag(name) for name in fields}
