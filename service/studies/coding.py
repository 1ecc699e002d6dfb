"""Coders and their work. Each sees only their own tags, and no play's treatment."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from domain.errors import Malformed, NotFound, Stale, require_known, shortened
from domain.studies.ledger import Ledger
from domain.studies.plan import Code
from domain.values import Model
from projections.studies.cases import Case
from projections.studies.coding import AGREED, Coding, Tag, awaits_reconciling
from service.games.stores import Service
from service.runtime.wall_clock import now
from service.store.rows import Row
from service.store.studies import ANALYSTS
from service.studies.gathering import Gathering


class NewTags(Model):
    tags: Annotated[tuple[Tag, ...], Field(max_length=200)] | None = Field(
        description="Null takes yours back, as if you had never read the text"
    )


class Text(Model):
    event: int
    kind: str
    seat: str = Field(description="By name")
    turn: int
    text: str
    tags: tuple[Tag, ...] | None = Field(description="Your own, or for an analyst the agreed ones")
    needs_reading: bool = Field(description="You have not read it since the last code was added")
    is_reconciled: bool = Field(description="No coder can then change theirs")
    coders: dict[str, tuple[Tag, ...]] = Field(default={}, description="For an analyst alone")
    awaits_reconciling: bool = Field(default=False, description="Likewise")


class PlayToCode(Model):
    game: str
    name: str
    coded: int = Field(description="Texts that you have coded. For an analyst, that anybody has")
    to_reconcile: int


class CodingDesk(Model):
    you: str
    codebook: tuple[Code, ...]
    plays: list[PlayToCode] = Field(description="Those that have ended")


@dataclass
class Coders(Service):
    _gathering: Gathering

    def desk(self, study: str, holder: str) -> CodingDesk:
        ledger, plays = self._studies.ledger(study), []
        for play in (each for each in ledger.plays.values() if self._is_ready(ledger, each.game)):
            texts, sees_all = self._studies.codings(study, play.game).values(), holder == ANALYSTS
            coded = sum(sees_all or _is_whole(each.get(holder), ledger) for each in texts)
            disputed = sum(map(awaits_reconciling, texts)) if sees_all else 0
            plays.append(
                PlayToCode(game=play.game, name=play.name, coded=coded, to_reconcile=disputed)
            )
        return CodingDesk(you=holder, codebook=ledger.plan.codebook, plays=plays)

    def texts(self, study: str, holder: str, game: str) -> list[Text]:
        ledger, texts = self._studies.ledger(study), []
        case, sees_all = self._case(ledger, game), holder == ANALYSTS
        for each in case.texts:
            codings = case.codings.get(each.event, {})
            tags = {
                coder: tuple(tag.within(each.text) for tag in coding.tags)
                for coder, coding in codings.items()
            }
            text = Text(
                event=each.event,
                kind=each.kind,
                seat=ledger.scenario.player_names.get(each.seat) or f"The {each.seat}",
                turn=each.turn,
                text=each.text,
                tags=tags.pop(AGREED if sees_all else holder, None),
                is_reconciled=_is_whole(codings.get(AGREED), ledger),
                needs_reading=not _is_whole(codings.get(holder), ledger),
                coders=tags if sees_all else {},
                awaits_reconciling=sees_all and awaits_reconciling(codings),
            )
            texts.append(text)
        return texts

    def tag(self, study: str, holder: str, game: str, event: int, new: NewTags) -> None:
        """These take the place of the holder's earlier ones. An analyst's are the agreed ones."""
        ledger = self._studies.ledger(study)
        text = next((each for each in self._case(ledger, game).texts if each.event == event), None)
        if text is None:
            raise NotFound(f"Event {event} is no argument, reason, move or message of that play.")
        tags = dict.fromkeys(_quoting(tag, text.text, ledger) for tag in new.tags or ())
        codes = (*ledger.plan.code_by_id,)
        coder = AGREED if holder == ANALYSTS else holder
        coding = None if new.tags is None else Coding(tags=(*tags,), time=now(), among=codes)

        def rows() -> list[Row]:
            row = self._studies.coding_row(study, game, event, coder, coding)
            earlier = self._studies.codings(study, game).get(event, {})
            if coder != AGREED and _is_whole(earlier.get(AGREED), ledger):
                raise Stale("That text has been reconciled, so your own tags stay as they were.")
            return [row]

        self._studies.put(rows)

    def _is_ready(self, ledger: Ledger, game: str) -> bool:
        latest = self._access.latest(game)
        return not ledger.play(game).left_out and self._games.has_ended(latest)

    def _case(self, ledger: Ledger, game: str) -> Case:
        if not self._is_ready(ledger, game):
            raise Stale("A play is coded once it has ended, unless it is left out.")
        return self._gathering.case(ledger, ledger.play(game))


def _is_whole(coding: Coding | None, ledger: Ledger) -> bool:
    return coding is not None and ledger.plan.code_by_id.keys() <= set(coding.among)


def _quoting(tag: Tag, text: str, ledger: Ledger) -> Tag:
    require_known("code", tag.code, ledger.plan.code_by_id)
    if tag.start is None and tag.quote:
        if tag.quote not in text:
            raise Malformed(f"The text does not hold the words '{shortened(tag.quote)}'.")
        start = text.index(tag.quote)
        return Tag(code=tag.code, start=start, end=start + len(tag.quote), quote=tag.quote)
    if (tag.end or 0) > len(text):
        raise Malformed(f"The text has only {len(text):,} characters.")
    return tag.model_copy(update={"quote": "" if tag.start is None else text[tag.start : tag.end]})
