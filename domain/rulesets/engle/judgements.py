"""What the umpire may decide follows from an argument, and the forms for saying so."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from domain.engine.board_fields import AnyPiece, Move, Order
from domain.engine.effects import Effect, Effects, effects_field
from domain.engine.fields import Choice, Field, Flag, Lazy, Settled, Text
from domain.engine.forms import Form, Many, Omissible, OneOf
from domain.engine.ruleset import Vocabulary
from domain.rulesets.engle.arguing import quantities_in, refuse_quantities
from domain.rulesets.engle.options import Game
from domain.table import Piece
from domain.values import MAX_NAME


class Conflict(NamedTuple):
    """`sides` are in order of strength."""

    sides: tuple[str, ...]
    why: str
    over: str


class Trouble(NamedTuple):
    seat: str
    impact: str


class Results(NamedTuple):
    narration: str
    effects: tuple[Effect, ...]
    then: tuple[Conflict | Trouble, ...]
    waive: bool


class Blocked(NamedTuple):
    """An earlier argument's results have made this one impossible as it stands."""

    by: str
    then: Conflict | Trouble


def judgement_form(
    game: Game, argument: int, earlier: dict[str, str]
) -> Field[Results | Conflict | Blocked]:
    """`earlier` has the arguments already carried out this round, by seat."""
    kinds: dict[str, Field[Results | Conflict | Blocked]] = {
        "happens": results_form(game, argument),
        "conflict": Lazy(lambda: _conflict_form(game)),
    }
    if earlier:
        by = Choice("By whose argument?", earlier)
        kinds["blocked"] = Form(
            Blocked, "It is blocked", by=by, then=Lazy(lambda: _sequel_form(game))
        ).where(lambda blocked: refuse_quantities(quantities_in(game, *_impacts([blocked.then]))))
    first = ("blocked-argument", "Only an earlier argument of this round can block this one.")
    return OneOf("What follows?", kinds, ruled_out={"blocked": first})


def results_form(game: Game, argument: int) -> Field[Results]:
    may_waive = game.rules.house.umpire_may_waive_quantities

    def in_words(results: Results) -> None:
        if not results.waive:
            told = [results.narration, *(effect.words for effect in results.effects)]
            told += _impacts(results.then)
            refuse_quantities(quantities_in(game, *told), "Or set 'waive'." if may_waive else "")

    return Form(
        Results,
        "It happens",
        narration=Omissible(Text("Narration", "Smoke drifts across the field"), ""),
        effects=Omissible(Lazy(lambda: effects_field(_effects(game, argument))), ()),
        then=Omissible(
            Many("Conflict or Trouble that follows", Lazy(lambda: _sequel_form(game))), ()
        ),
        waive=Omissible(Flag("Allow numbers"), False) if may_waive else Settled(False),
    ).where(in_words)


def _impacts(sequels: Iterable[Conflict | Trouble]) -> list[str]:
    """A Trouble that strikes is a result like any other."""
    return [sequel.impact for sequel in sequels if isinstance(sequel, Trouble)]


def _sequel_form(game: Game) -> Field[Conflict | Trouble]:
    trouble = Form(
        Trouble,
        "Trouble",
        seat=Choice("Player", game.scenario.player_names),
        impact=Text(
            "What happens unless they prevent it?", "The nearest troops fall into disorder"
        ),
    )
    return OneOf("Then", {"trouble": trouble, "conflict": _conflict_form(game)})


def _conflict_form(game: Game) -> Field[Conflict]:
    seats, player = len(game.players), Choice("Player", game.scenario.player_names)
    return Form(
        Conflict,
        "Conflict",
        sides=Many("Strongest first", player, min(2, seats), seats, distinct=True),
        why=Text("Why is that side stronger?", "They have the numbers and the ground"),
        over=Omissible(Text("What is at stake?", "The crest of the ridge"), ""),
    )


def _effects(game: Game, argument: int) -> dict[str, Field[Effect]]:
    """A unit's state is told in words, and its marker goes only when nothing of it is left."""
    effects = Effects(game, Vocabulary(), argument)
    kinds: dict[str, Callable[[], Field[Effect]]] = {"fact": effects.fact, "place": effects.place}
    if game.table.pieces:
        kinds |= {"status": lambda: _status(game), "move": effects.move, "show": effects.show}
        kinds["destroy"] = lambda: effects.remove("A unit is wholly destroyed")
    if any(_within_critical_distance(game, piece) for piece in game.table.pieces.values()):
        kinds["critical-distance"] = lambda: _critical_move(game)
    return {kind: Lazy(form) for kind, form in kinds.items()}


def _status(game: Game) -> Field[Effect]:
    def build(piece: str, status: str) -> Effect:
        return Effect("status", lambda: game.change(piece, status=status), piece, status)

    return Form(
        build,
        "Describe a unit's state",
        piece=AnyPiece("Unit", game.table),
        status=Text("Status", "shaken", MAX_NAME),
    )


def _critical_move(game: Game) -> Field[Effect]:
    routes = {p.id: _within_critical_distance(game, p) for p in game.table.pieces.values()}

    def build(order: Order) -> Effect:
        [piece] = order.pieces
        return Effect("move", lambda: game.move(piece, order.to), piece)

    def why_not(piece: str, to: str) -> str | None:
        distance = f"{game.rules.critical_distance} {game.board.unit}"
        return f"That is beyond the Critical Distance of {distance}." if piece in routes else None

    move = Move("Move the Critical Distance", routes, "critical-distance", why_not=why_not)
    return move.to(build)


def _within_critical_distance(game: Game, piece: Piece) -> list[str]:
    board = game.board
    origin = board.locate(piece.place) if piece.place else None
    return [
        place.id
        for place in board.places
        if origin and place.at and not place.box and place.id != piece.place
        if board.is_within(game.rules.critical_distance, origin, place.at)
    ]
