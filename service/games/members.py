"""The people at a game: each has a credential of their own, a seat, and perhaps a role in it."""

import hmac
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from itertools import chain
from typing import Any, Literal

from pydantic import Field

from domain.errors import Forbidden, Malformed, NotFound, Stale, require_known
from domain.scenario import Role
from domain.seats import OBSERVER, SCRIBE, UMPIRE, WHITE_CELL
from domain.values import Model, Name
from service.access.caller import Caller
from service.access.presence import Presence
from service.errors import TooMany, Unauthenticated
from service.games.stores import Service
from service.runtime.wall_clock import ago, now
from service.store.access import Access, Change, Links, token_hash
from service.store.idempotency import Claim
from service.store.rows import ApprovalSet, DeviceAdded, ItemClaimed, Row
from service.store.rows import MemberChanged as Member

CREDENTIAL_LIFE = timedelta(days=180)
CODE_LIFE = timedelta(minutes=10)
MAX_MEMBERS = 2_000


class NewMember(Model):
    name: Name = Field(default="", description="A device code needs none")
    role: Name | None = Field(default=None, description="By default, the first that is free")


class Changes(Model):
    status: Literal["in", "removed"] | None = None
    seat: Name | None = Field(default=None, description="Only the umpire moves somebody")
    role: Name | None = None
    is_lead: bool | None = None
    cells: tuple[Name, ...] | Literal["all"] | None = Field(
        default=None, description="That a member of control deals with"
    )


class MemberView(Model):
    id: str
    name: str
    seat: str
    role: str | None
    status: Literal["waiting", "in", "removed"]
    is_lead: bool
    cells: tuple[str, ...] | None
    is_online: bool


class RoleOffered(Model):
    id: str
    name: str
    may: str
    needs_approval: bool


class Invitation(Model):
    seat: str
    seat_name: str
    needs_approval: bool
    roles: list[RoleOffered]
    member: str | None = Field(description="Whose device code this is, if it is one")


class Membership(Model):
    member: MemberView
    token: str = Field(description="This device's own. Send it as a seat's token is sent")


@dataclass
class Members(Service):
    _presence: Presence

    def invitation(self, game: str, code: str) -> Invitation:
        """`code` is a seat's invitation or token, or a member's device code."""
        try:
            links = self._access.access(game).links
        except NotFound:
            links = Links(game)
        device = links.devices.get(token_hash(code))
        member = links.members[device.member] if device and device.is_a_code else None
        if member and device and (device.expires < now() or member.status == "removed"):
            raise Unauthenticated("That code has expired. Show a new one on your first device.")
        seat = member.seat if member else self._invited_to(links, code)
        offered = (
            RoleOffered(
                **role.model_dump(include={"id", "name", "may"}),
                needs_approval=_needs_approval(links, seat, role),
            )
            for role in self._roles(game, seat).values()
        )
        return Invitation(
            seat=seat,
            seat_name=self._live.definition(game).scenario.player_names.get(seat, f"The {seat}"),
            needs_approval=_needs_approval(links, seat, None),
            roles=list(offered),
            member=member.id if member else None,
        )

    def join(self, game: str, code: str, new: NewMember, claim: Claim | None = None) -> Membership:
        def earlier() -> tuple[str, str] | None:
            used = claim and claim.earlier_use(self._database)
            return (used.made["member"], used.made["salt"]) if used else None

        made = earlier() or self._join(game, code, new, claim)
        member, salt = earlier() or made  # A twin of this request may have got there first.
        shown = self.view(game, self._access.access(game).links.members[member])
        return Membership(member=shown, token=self._access.device_token(game, salt))

    def device_code(self, caller: Caller) -> str:
        """For the member's next device. It works once."""
        salt = self.add_device(caller, CODE_LIFE, is_a_code=True)
        return self._access.device_token(caller.game, salt)

    def add_device(self, caller: Caller, life: timedelta = CREDENTIAL_LIFE, **how: bool) -> str:
        """Gives the salt from which its token is derived."""
        salt = secrets.token_hex(16)
        device = self._device(caller.game, caller.identity, salt, life) | how
        self._access.change_members(caller.game, lambda links: [(DeviceAdded, device)])
        return salt

    def of(self, caller: Caller) -> list[MemberView]:
        """A cell sees its own, and the white cell sees everybody."""
        members = self._access.access(caller.game).links.members.values()
        shown = [
            m for m in members if caller.seat in (m.seat, *WHITE_CELL) and m.status != "removed"
        ]
        return self._views(caller.game, shown)

    def change(self, caller: Caller, member: str, changes: Changes) -> None:
        def changed(links: Links) -> Iterator[Change]:
            before = links.members.get(member)
            if before is None or not caller.manages(before.seat):
                raise NotFound("There is no such member among those whom you manage.")
            if before.status == "removed":
                raise Stale("That person has been removed. They can ask to join again.")
            yield Member, self._changed(caller, before, changes)
            if changes.status == "removed":
                # They still have the invitation that they scanned.
                yield ApprovalSet, {"seat": before.seat, "is_required": True}

        self._access.change_members(caller.game, changed)

    def require_approval(self, caller: Caller, seat: str, *, is_required: bool) -> None:
        self._live.definition(caller.game).scenario.require_seats([seat])
        if not caller.manages(seat):
            raise Forbidden("Only that cell's lead and the umpire may do this.")
        approval = {"seat": seat, "is_required": is_required}
        self._access.change_members(caller.game, lambda links: [(ApprovalSet, approval)])

    def needing_approval(self, caller: Caller) -> list[str]:
        seats = self._access.access(caller.game).links.needing_approval
        return sorted(seat for seat in seats if caller.seat in (seat, *WHITE_CELL))

    def claims(self, game: str) -> dict[str, MemberView]:
        access = self._access.access(game)
        holders = self._views(
            game, [access.links.members[who] for who in access.held_claims.values()]
        )
        return dict(zip(access.held_claims, holders, strict=True))

    def claim(self, caller: Caller, item: str, *, wants_it: bool, takes_over: bool = False) -> None:
        if caller.member is None:
            raise Forbidden("Join with the umpire's invitation first, so that a claim has a name.")
        own = caller.member.id

        def claimed(access: Access) -> list[Row]:
            holder = self.claims(caller.game).get(item)
            if holder and holder.id != own and not takes_over:
                raise Stale(f"{holder.name} has claimed this already.")
            return [access.next_row(ItemClaimed, item=item, member=own if wants_it else None)]

        self._access.append(caller.game, claimed)

    def _join(self, game: str, code: str, new: NewMember, claim: Claim | None) -> tuple[str, str]:
        invitation, salt = self.invitation(game, code), secrets.token_hex(16)
        if not (invitation.member or new.name.strip()):
            raise Malformed("Give your name.")
        if len(self._access.access(game).links.members) >= MAX_MEMBERS:
            raise TooMany(f"A game has at most {MAX_MEMBERS:,} members.")
        member = invitation.member or self._live.people.enrol(
            self._live.family(game), new.name.strip()
        )
        device = self._device(game, member, salt, CREDENTIAL_LIFE)

        def joining(links: Links) -> Iterator[Change]:
            if claim and claim.earlier_use(self._database):
                return
            if self.invitation(game, code).member:
                yield DeviceAdded, device | {"in_place_of": token_hash(code)}
            else:
                newcomer = self._newcomer(game, links, invitation.seat, new.role)
                yield Member, newcomer | {"id": member}
                yield DeviceAdded, device

        self._access.change_members(
            game, joining, [claim.use(member=member, salt=salt)] if claim else []
        )
        return member, salt

    def _newcomer(self, game: str, links: Links, seat: str, wanted: str | None) -> dict[str, Any]:
        roles = self._roles(game, seat)
        if wanted:
            require_known("role", wanted, roles)
        free = (role for role in roles.values() if not _is_taken(links, seat, role))
        role = roles[wanted] if wanted else next(chain(free, roles.values()), None)
        is_first = all(each.seat != seat for each in links.members.values())
        return {
            "seat": seat,
            "role": role and role.id,
            "status": "waiting" if _needs_approval(links, seat, role) else "in",
            "is_lead": seat == UMPIRE or (is_first and not roles),
        }

    def _changed(self, caller: Caller, before: Member, changes: Changes) -> dict[str, Any]:
        scenario = self._live.definition(caller.game).scenario
        is_the_umpires = caller.seat == UMPIRE and caller.cells is None
        if (changes.seat or changes.cells is not None) and not is_the_umpires:
            raise Forbidden("Only an umpire of the whole game moves people, or gives them cells.")
        after = before.model_dump(exclude={"originator_id", "originator_version"})
        if changes.seat and changes.seat != before.seat:
            scenario.require_seats([changes.seat])
            roles = self._roles(caller.game, changes.seat)
            least = [role.id for role in roles.values() if role.may != "release"]
            usual = next(iter(least or roles), None)
            after |= {"role": usual, "is_lead": changes.seat == UMPIRE, "cells": None}
        after |= changes.model_dump(exclude_none=True)
        if changes.role:
            require_known("role", changes.role, self._roles(caller.game, after["seat"]))
        if after["cells"] == "all":
            after["cells"] = None
        if after["cells"] is not None and after["seat"] not in (UMPIRE, SCRIBE):
            raise Malformed("Only a member of control is given cells.")
        for cell in after["cells"] or ():
            require_known("cell", cell, scenario.players)
        return after

    def _invited_to(self, links: Links, code: str) -> str:
        invitations = self._access.invitations(links.game) if links.hashes else {}
        given = token_hash(code)
        seats = (
            s for s, held in invitations.items() if hmac.compare_digest(given, token_hash(held))
        )
        if (seat := next(seats, None) or links.seat_of(code)) and seat != OBSERVER:
            return seat
        raise Unauthenticated("This link no longer works. Ask the umpire for the new one.")

    def _device(self, game: str, member: str, salt: str, life: timedelta) -> dict[str, Any]:
        token = self._access.device_token(game, salt)
        return {"hash": token_hash(token), "member": member, "expires": ago(-life)}

    def _roles(self, game: str, seat: str) -> dict[str, Role]:
        players = self._live.definition(game).scenario.players
        return {role.id: role for role in players[seat].roles} if seat in players else {}

    def view(self, game: str, member: Member) -> MemberView:
        return self._views(game, [member])[0]

    def _views(self, game: str, members: list[Member]) -> list[MemberView]:
        name, online = self._live.namer(game), self._presence.online(game)
        shown = set(MemberView.model_fields)
        return [
            MemberView(
                name=name(each.id), is_online=each.id in online, **each.model_dump(include=shown)
            )
            for each in members
        ]


def _is_taken(links: Links, seat: str, role: Role) -> bool:
    """The first to come may take a role that releases. Anybody after must be approved."""
    holders = (
        each for each in links.members.values() if each.seat == seat and each.role == role.id
    )
    return role.may == "release" and any(each.status == "in" for each in holders)


def _needs_approval(links: Links, seat: str, role: Role | None) -> bool:
    return seat in links.needing_approval or bool(role and _is_taken(links, seat, role))
