"""Who may open a study: its analysts, who share one link, and each of its coders."""

import hmac
from dataclasses import dataclass

from domain.errors import NotFound, shortened
from service.errors import TooMany
from service.store.access import token_hash
from service.store.idempotency import Claim
from service.store.rows import Row
from service.store.studies import StudyStore

MAX_CODERS = 100


@dataclass
class StudyLinks:
    _studies: StudyStore

    def of(self, study: str) -> dict[str, str | None]:
        self._studies.ledger(study)
        return self._studies.links(study)

    def holder_of(self, study: str, token: str) -> str | None:
        """Without the right token, nobody learns even whether the study exists."""
        links, given = self._studies.links(study).items(), token_hash(token)
        holders = (
            who for who, held in links if held and hmac.compare_digest(given, token_hash(held))
        )
        return next(holders, None)

    def add_coder(self, study: str, claim: Claim | None = None) -> str:
        """Coders go by numbers, so that the study holds no name of theirs."""
        coder = ""

        def rows() -> list[Row]:
            nonlocal coder
            if made := self._studies.earlier_use(claim):
                coder = made["coder"]
                return []
            # Made first, so that it collides with any coder who is added meanwhile.
            position = self._studies.link_row(study, "")
            if (number := len(self.of(study))) > MAX_CODERS:
                raise TooMany(f"A study has at most {MAX_CODERS} coders.")
            row = position.model_copy(update={"holder": (coder := f"coder-{number}")})
            return [row, claim.use(coder=coder)] if claim else [row]

        self._studies.put(rows)
        return coder

    def replace(self, study: str, holder: str, *, revokes: bool = False) -> None:
        if holder not in self.of(study):
            raise NotFound(f"The study has no '{shortened(holder)}'.")
        self._studies.put(lambda: [self._studies.link_row(study, holder, revokes=revokes)])
