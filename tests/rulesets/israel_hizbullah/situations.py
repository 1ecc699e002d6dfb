"""Short ways to the moment that a rule is about."""

from tests.rulesets.matrix.seminar import roll
from tests.tabletop import Tabletop

SUCCESS, FAILURE = (3, 4), (3, 3)


def prewar(*cards, seats=(), **house):
    top = Tabletop("israel-hizbullah", start=False, seats=seats, options={"house": house})
    top.stack_deck(*cards or ["quiet-times.1"])
    top.start()
    return top


def at_war(seat="israel", prompt="reinforce-israel", seats=(), **places):
    """Israel has started the war for nothing. `places` lists the pieces to put in each zone."""
    top = prewar("border-clash.1", seats=seats)
    put(top, **places)
    top.do("israel", "prewar-action", "start-war")
    top.skip_until(seat, prompt)
    return top


def put(top, **places):
    for zone, pieces in places.items():
        top.rule(*({"move": {"piece": p, "to": zone.replace("_", "-")}} for p in pieces.split()))


def set_tracks(top, **values):
    top.rule(*({"track": {"track": t.replace("_", "-"), "to": v}} for t, v in values.items()))


def as_argument(top, seat, kind="non-military", **members):
    """The verb and the answer for an argument, whichever prompt the seat has."""
    prompt, argument = top.prompt(seat).kind, {"action": "We act", **members}
    return prompt, argument if prompt.startswith("argue") else {kind: argument}


def act(top, seat, faces=SUCCESS, kind="non-military", results=None, **members):
    top.do(seat, *as_argument(top, seat, kind, **members))
    return roll(top, *faces, results=results)


def spend_no_bonuses(top):
    """Before a round of combat. Gives the events that follow."""
    events = []
    while seats := [seat for seat, kind in top.waiting if kind == "combat-bonuses"]:
        events += top.do(seats[0], "combat-bonuses", None)
    return events


def lebanon_speaks_for(top, card):
    top.skip_until("hizbullah", "argue")
    top.stack_deck(card)
    top.skip_until("lebanon", "faction-action")


def order(pieces, to):
    return {"pieces": pieces.split(), "to": to}


def support(top):
    return tuple(top.table.track(f"{seat}-support") for seat in ("israel", "hizbullah", "lebanon"))


def place(top, piece):
    return top.table.pieces[piece].place


def count(top, zone, kind):
    return sum(piece.kind == kind for piece in top.table.pieces_at(zone))
