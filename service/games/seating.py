"""Who is at a game: tokens, bots, and the debrief."""

from contextlib import suppress
from dataclasses import dataclass

from pydantic import Field

from domain.errors import NotFound, Stale
from domain.seats import OBSERVER, STAFF
from domain.secrecy import Viewer
from domain.values import Model
from service.access.caller import Caller
from service.access.presence import Presence
from service.errors import Unauthenticated
from service.games.stores import Service
from service.runtime.wall_clock import now
from service.store.access import Access, token_hash
from service.store.idempotency import Claim
from service.store.rows import DebriefOpened, DeviceAdded


class SeatModel(Model):
    id: str
    token: str | None = Field(description="None if it has been revoked")
    is_bot: bool
    style: str = Field(description="Of its bot")
    invitation: str | None = Field(description="It opens nothing, but lets somebody join the seat")


@dataclass
class Seating(Service):
    _presence: Presence

    def admit(self, game: str, token: str) -> Caller:
        """Without the right token, nobody learns even whether the game exists."""
        with suppress(NotFound):
            access = self._access.access(game)
            if seat := access.links.seat_of(token):
                return Caller(game, Viewer(seat, access.debrief), access.bots)
            if (device := access.links.devices.get(token_hash(token))) and not device.is_a_code:
                return self._member_at(access, device)
        raise Unauthenticated(
            "This link does not open this game. It may have been revoked or replaced."
            " Ask the umpire for a new one."
        )

    def _member_at(self, access: Access, device: DeviceAdded) -> Caller:
        caller = self._as_member(access, device.member)
        if device.expires < now():
            raise Unauthenticated("Your sign-in has expired. Scan your cell's code again.")
        self._presence.note(access.game, device.member)
        return caller._replace(expires=device.expires)

    def as_member(self, game: str, member: str) -> Caller:
        """For whoever already knows that it is them."""
        return self._as_member(self._access.access(game), member)

    def _as_member(self, access: Access, reference: str) -> Caller:
        game, member = access.game, access.links.members.get(reference)
        if member is None or member.status == "removed":
            raise Unauthenticated("You have been removed from this game. Ask the umpire about it.")
        players = self._live.definition(game).scenario.players
        roles = players[member.seat].roles if member.seat in players else ()
        role = next((each for each in roles if each.id == member.role), None)
        viewer = Viewer(member.seat, access.debrief, role.channels if role else None)
        study, is_asked = access.links.study, member.seat in players
        is_silent = bool(study and study.asks_consent and reference not in access.links.consents)
        return Caller(
            game, viewer, access.bots, member, role, has_yet_to_consent=is_asked and is_silent
        )

    def seated_as(self, game: str, seat: str) -> Caller:
        """For whoever holds the store itself, and so needs no token."""
        self._require_seat(game, seat)
        access = self._access.access(game)
        return Caller(game, Viewer(seat, access.debrief), access.bots)

    def looking_as(self, caller: Caller, seat: str | None) -> Viewer:
        """What another seat knew, which the debrief does not change."""
        if seat is None:
            return caller.viewer
        if seat not in (caller.seat, OBSERVER):
            caller.require_full_sight("look as another seat")
        self._require_seat(caller.game, seat)
        return Viewer(
            seat, channels=None if caller.viewer.sees_everything else caller.viewer.channels
        )

    def seats(self, game: str) -> list[SeatModel]:
        access = self._access.access(game)
        seats = (*self._live.definition(game).scenario.players, *STAFF)
        tokens, invitations = self._access.tokens(game), self._access.invitations(game)
        invitations.pop(OBSERVER, None)
        return [
            SeatModel(
                id=seat,
                token=tokens.get(seat),
                is_bot=seat in access.bots,
                style=access.styles.get(seat, "standard"),
                invitation=invitations.get(seat),
            )
            for seat in seats
        ]

    def issue_token(self, game: str, seat: str, claim: Claim | None = None) -> str:
        """The seat's old token stops working."""
        self._require_seat(game, seat)
        return self._access.issue_token(game, seat, claim)

    def revoke_token(self, game: str, seat: str) -> None:
        self._require_seat(game, seat)
        self._access.revoke_token(game, seat)

    def open_debrief(self, caller: Caller) -> None:
        caller.require_umpire("open the debrief")
        if not self.is_all_over(caller.game):
            raise Stale("The debrief opens once this game and all its ancestors have ended.")
        if (going_on := self.carried_on_as(caller.game)) and not self.is_all_over(going_on):
            raise Stale(f"This game has been carried on as {going_on}, which has not ended.")
        self._access.change(caller.game, DebriefOpened)

    def carried_on_as(self, game: str) -> str | None:
        return latest if (latest := self._access.latest(game)) != game else None

    def is_all_over(self, game: str) -> bool:
        return all(self._games.has_ended(each.game) for each in self._games.lineage(game))

    def _require_seat(self, game: str, seat: str) -> None:
        self._live.definition(game).scenario.require_seats([seat])
