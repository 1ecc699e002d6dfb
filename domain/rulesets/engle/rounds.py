"""A round: movement, then arguments, then the check for an ending."""

from collections.abc import Sequence

from domain.engine.board_fields import Move, Order, PieceChoice, any_place
from domain.engine.fields import Choice, Field, Flag, Settled, Text
from domain.engine.forms import Form, Many, Omissible, OneOf
from domain.engine.ruleset import Vocabulary
from domain.engine.waits import Ending, Phase
from domain.errors import Illegal, Malformed
from domain.events import VoteCast
from domain.mechanics.ratings import roll_off
from domain.rulesets.engle.arguing import argue
from domain.rulesets.engle.clock import CLOCK, read_moment
from domain.rulesets.engle.options import Game
from domain.rulesets.engle.rating import call_for_the_die, close_ratings, rate, rating_of, throw
from domain.rulesets.engle.results import carry_out
from domain.seats import UMPIRE, only
from domain.table import Piece


def set_up(game: Game) -> None:
    game.mark(CLOCK, game.rules.starts_at)


def vocabulary(game: Game) -> Vocabulary:
    def moment(text: str) -> str:
        try:
            return read_moment(text)
        except ValueError as error:
            raise Malformed(f"{error}.") from None

    clock = Text("The time", game.rules.starts_at).if_skipped(game.rules.starts_at)
    return Vocabulary(markers={CLOCK: clock.to(moment)})


# Movement


async def movement(game: Game) -> Phase:
    if game.rules.house.movement != "none":
        await game.together(_move_formations(game, seat) for seat in game.players)
    return Phase("arguments")


async def _move_formations(game: Game, seat: str) -> None:
    while True:
        orders = await game.ask(seat, "move", lambda: _orders_form(game, seat))
        if not orders or await _umpire_allows(game, seat, orders):
            break
    for order in orders:
        for piece in order.pieces:
            if piece in game.table.pieces:
                game.move(piece, order.to)


def _orders_form(game: Game, seat: str) -> Field[tuple[Order, ...]]:
    """What waits in a box, such as an uncertain reinforcement, must be argued onto the field."""
    boxes = [place.id for place in game.board.places if place.box]
    afield = [piece for piece in game.table.pieces_of(seat) if piece.place not in (None, *boxes)]
    routes = {piece.id: _destinations(game, piece, boxes) for piece in afield}
    if afield and game.board.kind == "table":
        pieces = Many("Formations", PieceChoice("Formation", afield), least=1, distinct=True)
        return Many("Moves", Form(Order, pieces=pieces, to=any_place("To", game.board)))
    if not any(routes.values()):
        return Settled(())
    return Many("Moves", Move("Move", routes, "movement", most=len(routes))).where(_once_each)


def _destinations(game: Game, piece: Piece, boxes: Sequence[str]) -> Sequence[str]:
    spaces = game.board.spaces
    reach = spaces.get(piece.place or "", ()) if game.rules.house.movement == "adjacent" else spaces
    return [to for to in reach if to != piece.place and to not in boxes]


def _once_each(orders: tuple[Order, ...]) -> None:
    moved = [piece for order in orders for piece in order.pieces]
    if len(set(moved)) < len(moved):
        raise Illegal("movement", "A formation moves once in a round.")


async def _umpire_allows(game: Game, seat: str, orders: tuple[Order, ...]) -> bool:
    if not game.rules.house.umpire_approves_moves:
        return True
    moves = [(piece, order.to) for order in orders for piece in order.pieces]
    about = {"seat": seat, "pieces": [piece for piece, _ in moves], "to": [to for _, to in moves]}
    allowed = Flag("Allow these moves").if_skipped(True)
    if await game.ask(UMPIRE, "approve-moves", allowed, about, audience=only(seat)):
        return True
    game.explain("movement", "refused", seat=seat, audience=only(seat))
    return False


# Arguments


async def arguments(game: Game) -> Phase:
    made: dict[str, int] = {}
    for seat in _order_of_calling(game):
        if argument := await argue(game, seat):
            await rate(game, argument)
            made[seat] = argument
    if not made:
        return Phase("end-of-round")

    contradictions = await _find_contradictions(game, made)
    await close_ratings(game)
    standing = await _first_roll_off(game, list(made.values()), contradictions)
    if not standing:
        game.explain("all-absurd", game.rules.house.all_absurd)
        again = game.rules.house.all_absurd == "argue-again"
        return Phase("arguments" if again else "end-of-round")

    carried_out: dict[str, str] = {}
    for argument in standing:
        stated = game.table.arguments[argument]
        await carry_out(game, argument, dict(carried_out))
        carried_out[stated.seat] = stated.action
    return Phase("end-of-round")


def _order_of_calling(game: Game) -> tuple[str, ...]:
    rotates = game.rules.house.first_to_argue == "rotates"
    first = (game.table.turn - 1) % len(game.players) if rotates else 0
    return game.players[first:] + game.players[:first]


async def _find_contradictions(game: Game, made: dict[str, int]) -> list[frozenset[int]]:
    if len(made) == 1:
        await call_for_the_die(game, *made.values())
        return []
    actions = {seat: game.table.arguments[argument].action for seat, argument in made.items()}
    pair = Many("Pair", Choice("Whose argument?", actions), least=2, most=2, distinct=True)
    pairs = await game.ask(UMPIRE, "contradictions", Many("Contradictory arguments", pair))
    for one, other in pairs:
        game.explain("contradiction", "contradictory", {"one": one, "other": other})
    return [frozenset(made[seat] for seat in seats) for seats in pairs]


async def _first_roll_off(
    game: Game, arguments: list[int], contradictions: list[frozenset[int]]
) -> list[int]:
    has_rolled = False

    async def everyone_throws(rolling: Sequence[int]) -> list[int]:
        nonlocal has_rolled
        if has_rolled:
            seats = [game.table.arguments[argument].seat for argument in rolling]
            game.explain("roll-off", "again", {"seats": seats})
        has_rolled = True
        return await throw(game, rolling, "roll-off")

    ratings = {argument: rating_of(game, argument) for argument in arguments}
    standing = await roll_off(ratings, contradictions, everyone_throws, game.lap)
    for argument in arguments:
        if argument not in standing:
            game.settle(argument, "failure", succeeded=False)
    return standing


# The end of the round


async def end_of_round(game: Game) -> Phase | Ending:
    ends_at, last_round = game.rules.ends_at, game.rules.last_round
    if ends_at and game.table.marker(CLOCK) >= ends_at:
        return await _verdict(game, "time-is-up")
    if last_round and game.table.turn >= last_round:
        return await _verdict(game, "last-round")

    choices: dict[str, Field[str | Ending]] = {
        "play-on": Settled("play-on", "Play another round"),
        "ask-players": Settled("ask-players", "Ask if the players agree to end"),
        "end": _verdict_form(game, "ending-conditions"),
    }
    decision = await game.ask(UMPIRE, "end-of-round", OneOf("Is it over?", choices))
    if isinstance(decision, Ending):
        return decision
    if decision == "ask-players" and await _players_agree_to_end(game):
        return await _verdict(game, "agreement")
    return Phase("movement", new_turn=True)


async def _players_agree_to_end(game: Game) -> bool:
    async def agrees(seat: str) -> bool:
        vote = await game.ask(seat, "agree-to-end", Flag("End the game"))
        game.emit(VoteCast(seat=seat, vote="end" if vote else "play-on", person=game.person))
        return vote

    return all(await game.together(map(agrees, game.players)))


async def _verdict(game: Game, rule: str) -> Ending:
    game.explain(rule, "over")
    return await game.ask(UMPIRE, "verdict", _verdict_form(game, rule))


def _verdict_form(game: Game, rule: str) -> Field[Ending]:
    winner = Omissible(Choice("Winner, unless it is a draw", game.scenario.player_names), None)
    reason = Text("Why?", "Neither army can do more")
    return Form(Ending, "End the game", winner=winner, rule=Settled(rule), reason=reason)
