"""Change one answer or roll, and carry the rest forward.

With no change, it shows what was there.
"""

import json
from typing import Annotated

from typer import Option

from service.analysis.questions import WhatIfQuestion
from service.cli.asking import at_the_game, give, numbers_in, question, value_in
from service.cli.options import Finish, Game, Person, Seed, at_most_one
from service.cli.terminal import reply


def command(
    game: Game,
    at: Annotated[int, Option(help="The event to change.")],
    answer: Annotated[str | None, Option(metavar="YAML")] = None,
    faces: Annotated[str | None, Option(metavar="N,N")] = None,
    card: Annotated[str | None, Option(metavar="ID")] = None,
    play: Finish = False,
    seed: Seed = None,
    name: Annotated[str | None, Option(help="Of the branch.")] = None,
    person: Person = None,
) -> None:
    at_most_one(answer=answer, faces=faces, card=card)
    value = card or value_in(answer, "--answer")
    if faces is not None:
        value = numbers_in(faces, "--faces")
    asked = question(
        WhatIfQuestion, at=at, value=value, name=name, person=person, play=play, seed=seed
    )
    with at_the_game(game) as (app, caller):
        if (answer, faces, card) != (None, None, None):
            give(app.counterfactuals.what_if(caller, asked))
            return
        there = app.counterfactuals.changeable(caller, at)
    reply(
        there,
        f"Event {there.event}. {there.text}",
        f"It was: {json.dumps(there.value, ensure_ascii=False)}",
        "Give another with --answer, --faces or --card. --json shows what would fit.",
    )
