"""Which treatment each play gets."""

from hashlib import sha256

from domain.studies.plan import Plan


def treatment_of(plan: Plan, number: int, *, by_bots: bool) -> str:
    """Plays count from 1. Each block holds every treatment equally often, in an order of its own.

    The order comes from hashes, and not from Python's shuffle, so that anybody can work it out.
    Bots have their own series, so that a pilot uses up none of the people's.
    """
    slots = [each.id for each in plan.treatments] * plan.each_in_a_block
    block, place = divmod(number - 1, len(slots))
    series = f"{plan.seed}/{'bots' if by_bots else 'people'}/{block + 1}"
    order = sorted(range(len(slots)), key=lambda slot: sha256(f"{series}/{slot}".encode()).digest())
    return slots[order[place]]
