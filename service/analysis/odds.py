"""The odds of a game's adjudications, pending or past."""

from dataclasses import dataclass
from fractions import Fraction

from domain import events as e
from domain.engine import history
from domain.engine.commands.playing import Answer, open_prompt
from domain.engine.fields import Confirm
from domain.engine.game import Game
from domain.errors import Forbidden, NotFound
from domain.events import CHANCE_PROMPTS
from domain.seats import UMPIRE
from domain.secrecy import Viewer
from domain.simulation import adjudications
from domain.simulation.adjudications import Forecast, Matter
from projections.reports import odds
from projections.reports.chronicle import Chronicle
from projections.reports.datasets import deciding
from service.analysis.questions import OddsQuestion
from service.analysis.reports import Reports, Told
from service.games.reading import Moment, Reading
from service.games.stores import Service
from service.store.games import StoredPast


@dataclass
class OddsQueries(Service):
    _reading: Reading
    _reports: Reports

    def odds(self, game: str, viewer: Viewer, asked: OddsQuestion) -> Told[odds.Odds]:
        """Running the rules can give away secrets, so others get the odds that the rules showed."""
        n = self._reading.locate(game, Moment(asked.at))
        chronicle = self._reports.chronicle(game, viewer)
        if asked.at is not None and asked.answer is None:
            n = _roll_behind(chronicle, n)
        if viewer.sees_everything:
            at, assuming, forecasts = self._worked_out(chronicle, n, asked)
        elif asked.answer is None:
            at, assuming, forecasts = n, "", _recorded(chronicle, n) or self._shown(chronicle, n)
        else:
            raise Forbidden("Only a seat that sees everything may try an answer out.")
        if not forecasts:
            raise NotFound(f"No odds were shown at event {n}.")
        matters = [odds.matter_odds(each, chronicle.words) for each in forecasts]
        found = odds.Odds(at=at, assuming=assuming, matters=matters)
        return Told(found, odds.describe(found, chronicle.words))

    def _worked_out(
        self, chronicle: Chronicle, n: int, asked: OddsQuestion
    ) -> tuple[int, str, list[Forecast]]:
        game = chronicle.game
        past = StoredPast(self._games, game)
        head = past.state_at(chronicle.events[-1].n)
        if asked.at is not None:
            at = adjudications.before_the_dice(past, head, n)
        elif head.ending:
            raise NotFound("The game has ended. Say which event you want the odds of.")
        else:
            at = history.nearest_point(past, head, n)
        rules = self._live.looking_at(game, past.state_at(at))
        following = chronicle.by_number.get(at + 1)
        answer, assuming = _answer_to_try(rules, asked, following and following.data)
        try:
            return at, assuming, adjudications.forecast(rules, answer)
        except NotFound:
            if shown := self._shown(chronicle, at):
                return at, "", shown
            raise

    def _shown(self, chronicle: Chronicle, n: int) -> list[Forecast]:
        view = self._reading.view(chronicle.game, chronicle.viewer, Moment(n))
        return [
            Forecast(
                Matter(prompt.kind, argument=prompt.about.get("argument")),
                {outcome: Fraction(chance) for outcome, chance in prompt.odds.outcomes.items()},
            )
            for prompt in view.prompts
            if prompt.odds
        ]


def _roll_behind(chronicle: Chronicle, n: int) -> int:
    """To ask about an argument is to ask about the roll that decided it."""
    event = chronicle.by_number.get(n)
    if event is None or isinstance(event.data, e.Resolved):
        return n
    for entry in chronicle.arguments:
        is_about_it = n in (entry.id, chronicle.by_number[entry.id].cause)
        is_about_it |= getattr(event.data, "argument", None) == entry.id
        if is_about_it and (resolved := deciding(entry)) and resolved.rolls:
            return min(resolved.rolls)
    return n


def _recorded(chronicle: Chronicle, n: int) -> list[Forecast]:
    explained = (each for at, each in chronicle.every(e.Resolved) if n in (at, *each.rolls))
    return [adjudications.stated_by(resolved) for resolved in explained if resolved.odds]


def _answer_to_try(
    rules: Game, asked: OddsQuestion, following: e.Payload | None
) -> tuple[Answer | None, str]:
    """The one asked about, or the one that was really given, or else the plainest."""
    prompts, is_asked = rules.state.prompts, asked.answer is not None or asked.prompt is not None
    if not prompts or (following and history.is_free_draw(following) and not is_asked):
        return None, ""
    prompt, value = next(iter(prompts.values())), asked.answer
    assuming = "With the answer that you gave."
    if asked.prompt is not None:
        prompt = open_prompt(asked.prompt, UMPIRE, rules.state)
    elif isinstance(following, e.CommandGiven) and following.input["type"] == "answer":
        prompt = prompts[following.input["prompt"]]
        if value is None:
            value, assuming = following.input.get("value"), "With the answer that was given."
    if prompt.kind in CHANCE_PROMPTS:
        return None, ""
    form = rules.form(prompt.id)
    if value is None:
        value, assuming = form.plainest(), "With the plainest answer to the open prompt."
    answer = Answer(type="answer", prompt=prompt.id, value=value)
    return answer, "" if isinstance(form, Confirm) else assuming
