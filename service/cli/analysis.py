"""`luck`, `what-if` and `diff`."""

import json
from argparse import Namespace

from service.analysis.questions import WhatIfQuestion
from service.cli.asking import at_the_game, give, numbers_in, question, seated, value_in
from service.cli.terminal import print_json, say


def luck(arguments: Namespace) -> None:
    with at_the_game(arguments) as (app, caller):
        give(app.reports.luck(caller.game, caller.viewer), arguments)


def diff(arguments: Namespace) -> None:
    with at_the_game(arguments) as (app, caller):
        told = app.reports.compare(caller, seated(app, arguments.other, arguments))
        give(told, arguments, "Two games compared")


def what_if(arguments: Namespace) -> None:
    if (arguments.answer, arguments.faces, arguments.card) == (None, None, None):
        _show_what_was_there(arguments)
        return
    value = arguments.card or value_in(arguments.answer, "--answer")
    if arguments.faces is not None:
        value = numbers_in(arguments.faces, "--faces")
    with at_the_game(arguments) as (app, caller):
        asked = question(WhatIfQuestion, arguments, value=value)
        give(app.counterfactuals.what_if(caller, asked), arguments)


def _show_what_was_there(arguments: Namespace) -> None:
    with at_the_game(arguments) as (app, caller):
        changeable = app.counterfactuals.changeable(caller, arguments.at)
    if arguments.json:
        print_json(changeable)
    else:
        say(f"Event {changeable.event}. {changeable.text}")
        say(f"It was: {json.dumps(changeable.value, ensure_ascii=False)}")
        say("Give another with --answer, --faces or --card. --json shows what would fit.")
