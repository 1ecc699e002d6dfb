"""Playing a paper log again, as a matrix game with entered dice and a free order of play."""

from collections.abc import Mapping, Sequence
from typing import Any

from domain.engine.fields import spoken
from domain.engine.game import Game
from domain.mechanics import argument_methods as arithmetic
from domain.mechanics.arguing.proposals import MOST_REASONS
from domain.mechanics.ratings import SCORE_NEEDED
from domain.rulesets.matrix.options import Options
from domain.scenario import Scenario
from domain.seats import ALL, UMPIRE
from scenarios.formats.cells import Cell
from scenarios.loading.scripts import Step
from scenarios.paper.logs import Entry, PaperLog
from scenarios.paper.odds import Odds
from scenarios.paper.outcomes import FALLS_SHORT, UNOPPOSED
from scenarios.paper.set_up import find, scenario_for, seat_of


class PaperGame:
    """Is played as a script is. `remarks` then holds whatever its owner should look at."""

    def __init__(self, log: PaperLog, scenario: Scenario | None, winner: str | None = None) -> None:
        self.remarks = list(log.remarks)
        self.scenario = scenario_for(log, scenario)
        self._log = log
        self._bands = Options.model_validate(self.scenario.rules).house.bands
        self._winner = winner and find(Cell(winner, "The winner"), self.scenario.seats).id

    def outcome(self) -> dict[str, Any]:
        return {"rows": len(self._log.entries), "remarks": self.remarks}

    def play(self, game: Game, time: str) -> None:
        self._game, self._time, self._where = game, time, f"{self._log.name}:"
        self._do(UMPIRE, "start", True)
        for entry in self._log.entries:
            self._where = f"{entry.row.where}:"
            while game.state.table.turn < entry.turn:
                self._do(UMPIRE, "give-floor", "next-turn")
            self._enter(entry)
            if unread := _labelled({name: cell.text for name, cell in entry.row.others.items()}):
                self._do(UMPIRE, "note", {"text": unread, "audience": []})
        self._do(UMPIRE, "give-floor", "verdict")
        self._do(UMPIRE, "verdict", {"winner": self._winner, "reason": "The log ends here."})

    def _enter(self, entry: Entry) -> None:
        row = entry.row
        seat = seat_of(row["actor"], self.scenario)
        audience = [seat] if entry.is_secret else ALL
        if seat == UMPIRE:
            self._rule(entry, _in_words(entry), audience, row["person"].text)
        elif audience == ALL and (entry.roll or entry.outcome):
            self._argue(entry, seat)
        else:
            why = "has neither dice nor an outcome" if audience == ALL else "is secret"
            self._remark(f"It {why}, so it is kept as a note.")
            note = {"text": _in_words(entry), "audience": audience}
            self._do(seat, "note", note, row["person"].text)
            self._rule(entry, audience=audience)

    def _argue(self, entry: Entry, seat: str) -> None:
        row = entry.row
        is_closing, intent = row["kind"].text == "closing", row["intent"].text
        self._do(UMPIRE, "give-floor", {"closing" if is_closing else "argument": seat})
        argued = {"action": row["action"].text, "reasons": _at_most(entry.pros)}
        argued |= {"result": intent} if intent and not is_closing else {}
        self._do(seat, "argue-closing" if is_closing else "argue", argued, row["person"].text)
        for reason in _at_most(entry.cons):
            self._do(UMPIRE, "speak-against", {"reason": reason})
        self._decide(entry, seat)
        if is_closing:
            self._rule(entry, intent)
        else:
            results = {"narration": entry.narration or None, "effects": self._effects(entry)}
            self._do(UMPIRE, "results", results)

    def _decide(self, entry: Entry, seat: str) -> None:
        if entry.outcome == UNOPPOSED and not (entry.roll or entry.cons):
            self._do(UMPIRE, "weigh", {"method": UNOPPOSED})
            return
        if reason := self._why_the_umpire_rules(entry):
            self._do(UMPIRE, "weigh", {"method": "ruling"})
            self._do(UMPIRE, "rule", {"outcome": _band_in(entry), "reason": reason})
            return
        assert entry.roll
        method, modifier, rating, why, counts_reasons = entry.odds
        spoken_for, spoken_against = len(_at_most(entry.pros)), len(_at_most(entry.cons))
        weights = {f"for_{n + 1}": int(counts_reasons) for n in range(spoken_for)}
        weights |= {f"against_{n + 1}": int(counts_reasons) for n in range(spoken_against)}
        other = (modifier or 0) - counts_reasons * (spoken_for - spoken_against)
        self._do(UMPIRE, "weigh", weights | {"method": method, "other": other, "why": why or None})
        if method != "weighted":
            self._do(UMPIRE, "rate" if method == "rating" else "set-percentage", rating)
        self._do(UMPIRE, "throw", True)
        self._do(seat, "roll", list(entry.roll.faces) or {"total": entry.roll.total})

    def _why_the_umpire_rules(self, entry: Entry) -> str | None:
        if not entry.roll:
            return f"The log gives this outcome, and no dice. {_labelled(_odds_of(entry))}".strip()
        rolled, logged = entry.roll.total, _band_in(entry)
        if entry.row["outcome"].text == FALLS_SHORT:
            self._remark("It needed a major success, so it is kept as the umpire's ruling.")
            return f"A roll of {rolled} fell short of the major success that it needed."
        if entry.odds.method == "percentage" and entry.odds.rating is None:
            return f"The log gives this outcome and a roll of {rolled}, but no chance."
        band = self._band_of(rolled, entry.odds)
        if logged is None or band == logged or band.endswith(f"-{logged}"):
            return None
        modifier, rating = entry.odds.modifier or 0, entry.odds.rating
        at = f"{rating}{'%' if isinstance(rating, int) else ''}, " if rating is not None else ""
        due, given = (spoken(each).lower() for each in (band, logged))
        clash = f"A roll of {rolled} at {at}{modifier:+} is {due}, but the log says {given}."
        self._remark(f"{clash} It is kept as the umpire's ruling.")
        return clash

    def _band_of(self, rolled: int, odds: Odds) -> str:
        modifier, rating = odds.modifier or 0, odds.rating
        if isinstance(rating, str):
            return "success" if rolled + modifier >= SCORE_NEEDED[rating] else "failure"
        if rating is None:
            return self._bands.of_score(rolled + modifier)
        return self._bands.of_percentile(rolled, arithmetic.percentile_target(rating, modifier))

    def _rule(
        self, entry: Entry, text: str = "", audience: list[str] | str = ALL, person: str = ""
    ) -> None:
        text = " ".join(filter(None, (text, entry.narration)))
        if text or entry.changes:
            ruling = {"reason": "As the log has it", "text": text, "effects": self._effects(entry)}
            self._do(UMPIRE, "ruling", ruling | {"audience": audience}, person)

    def _effects(self, entry: Entry) -> list[dict[str, Any]]:
        effects = []
        values = {
            track.id: self._game.state.table.track(track.id) for track in self.scenario.tracks
        }
        for named, by, to in entry.changes:
            track = find(named, self.scenario.tracks)
            wanted = values[track.id] + (by or 0) if to is None else to
            values[track.id] = track.clamp(wanted)
            if values[track.id] != wanted:
                self._remark(f"{track.name} would go to {wanted}, but stops at {values[track.id]}.")
            effects.append({"track": {"track": track.id, "to": values[track.id]}})
        return effects

    def _remark(self, remark: str) -> None:
        self.remarks.append(f"{self._where} {remark}")

    def _do(self, seat: str, verb: str, value: Any, person: str = "") -> None:
        Step(seat, verb, value, person or None, self._where).play(self._game, self._time)


def _in_words(entry: Entry) -> str:
    """All of a row that is not played as an argument, so that none of it is lost."""
    row = entry.row
    parts = {
        "So that": row["intent"].text,
        "For": "; ".join(entry.pros) or row["reasons"].text,
        "Against": "; ".join(entry.cons) or row["against"].text,
        **_odds_of(entry),
        "Rolled": " + ".join(row[key].text for key in ("dice", "second_die") if row[key]),
        "Outcome": spoken(entry.outcome or "").lower(),
    }
    details = _labelled(parts)
    return f"{row['action'].text.rstrip('.')}. {details}" if details else row["action"].text


def _odds_of(entry: Entry) -> dict[str, str]:
    written = dict.fromkeys(entry.row[key].text for key in ("rating", "modifier"))
    return {"At": ", ".join(filter(None, written)), "Needs": entry.row["needs"].text}


def _labelled(parts: Mapping[str, str]) -> str:
    return " ".join(f"{name}: {text.rstrip('.')}." for name, text in parts.items() if text)


def _band_in(entry: Entry) -> str | None:
    return "success" if entry.outcome == UNOPPOSED else entry.outcome


def _at_most(reasons: Sequence[str]) -> list[str]:
    """As many as a form takes. The last holds all the rest."""
    last = "; ".join(reasons[MOST_REASONS - 1 :])
    return [*reasons[: MOST_REASONS - 1], *([last] if last else [])]
