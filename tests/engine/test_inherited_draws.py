"""The short list of a parent's draws says just what the long one would."""

from itertools import product
from random import Random

import pytest

from domain import events as e
from domain.engine.inherited_draws import InheritedDraws, listing

STREAMS = [f"turn-{turn}/{seat}/attack" for turn in (1, 2, 11) for seat in ("red", "blue")]


def seeded(turn, seed=1):
    return e.DrawRange(stream=f"turn-{turn}/red/attack", first=0, count=2, seed=seed)


def test_the_same_draws_in_many_turns_are_listed_once():
    assert listing([seeded(1), seeded(2), seeded(3, seed=90), seeded(5)]).as_data()["ranges"] == [
        {"stream": "turn-1/red/attack", "first": 0, "count": 2, "seed": 1, "also_in": [2, 5]},
        {"stream": "turn-3/red/attack", "first": 0, "count": 2, "seed": 90},
    ]


@pytest.mark.parametrize("seed", range(40))
def test_each_draw_is_found_as_it_was_last_made(seed):
    rng, ranges, last_made = Random(seed), [], {}
    for _ in range(rng.randint(1, 20)):
        stream, first, count = rng.choice(STREAMS), rng.choice((0, 2)), rng.choice((1, 2, 2))
        source = rng.choice((1, 1, 1, 90, None))
        faces = () if source else tuple(rng.choices(range(1, 7), k=count))
        ranges.append(
            e.DrawRange(stream=stream, first=first, count=count, seed=source, faces=faces)
        )
        last_made |= {(stream, first + i): (source, faces) for i in range(count)}

    inherited = InheritedDraws([listing(ranges[:12]), listing(ranges[12:])])
    for draw in product(STREAMS, range(5)):
        found = inherited.find(*draw)
        assert (found and (found.seed, found.faces)) == last_made.get(draw)
