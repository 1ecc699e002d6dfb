from domain.rulesets.hex import losses
from domain.rulesets.hex.options import MOST
from domain.wording import Template, Wording


def _battle(result: str) -> Template:
    return (
        "Attack by {seat:seat} at {place:place}: {attack} against {defence}, which is {column}.",
        "The die shows {rolled}.",
        result,
    )


_COUNT = "{seat:seat} {points}, {enemy:seat} {against}."
_STRIKE = "Air strike by {seat:seat} on {place:place}. The die shows {rolled}:"
_DEFECTION = "Defection roll for {seat:seat}. The die shows {rolled}:"

# A side's name may be singular or plural, so no side is the subject of a verb.
WORDING = Wording(
    phases={
        "opening": "Order of play",
        "reinforcements": "{seat:seat}: reinforcements",
        "movement": "{seat:seat}: movement",
        "air-strikes": "{seat:seat}: air strike",
        "combat": "{seat:seat}: combat",
        "defection": "{seat:seat}: defection",
        "count": "The final count",
    },
    prompts={
        "reinforce": "You have {count:piece/pieces} waiting. Where do your reinforcements arrive?",
        "move": "Move a piece, or a group from one hex. You have {left:move/moves} left.",
        "air-strike": "Where does the air strike fall?",
        "air-strike-losses": "The strike on {place:place} hits {seat:seat}. Pick {count} to lose.",
        "attack": "Where do you attack?",
        "retreat": "Where does the beaten force of {seat:seat} go from {place:place}?",
        "exchange": "The exchange at {place:place} costs {seat:seat} at least {power} in power.",
        "pick-defectors": "Who defects from {seat:seat}? Pick {count}.",
        "receive-defectors": "Defectors are leaving {place:place}. Which stack do they join?",
    },
    outcomes={
        "sequence-of-play": "{seat:seat} to move first. The game ends after turn {turns}.",
        "reinforcements.arrived": (
            "Reinforcements for {seat:seat}: {count:piece/pieces} at {place:place}."
        ),
        "reinforcements.lost": "With no city to enter, {seat:seat} can't be reinforced.",
        "movement": "{seat:seat}: a force of power {power} goes from {origin:place} to {to:place}.",
        "air-strike.none-lost": f"{_STRIKE} it misses.",
        "air-strike.1-lost": f"{_STRIKE} one piece is destroyed.",
        "air-strike": f"{_STRIKE} {{hits}} hits, each enough to destroy a piece.",
        "no-fly-zone": (
            "A no-fly zone is imposed.",
            "{track:track} has reached {value}, past the limit of {above}.",
            "{track:track} is down to {value}, and the trigger is {at_most} or less.",
        ),
        "odds": "No attack by {seat:seat} at {place:place}: the odds are worse than {worst}.",
        "combat.attacker-eliminated": _battle("The attacker is eliminated."),
        "combat.attacker-retreats": _battle("The attacker retreats."),
        "combat.no-effect": _battle("Neither side gives way."),
        "combat.exchange": _battle("It is an exchange."),
        "combat.defender-retreats": _battle("The defender retreats."),
        "combat.defender-eliminated": _battle("The defender is eliminated."),
        "retreat.fell-back": "{seat:seat}: the force at {place:place} falls back to {to:place}.",
        "retreat.cut-off": "{seat:seat}: the force at {place:place} has no way out, and is lost.",
        "defection-in-battle": "Beaten and leaderless, troops at {place:place} join {enemy:seat}.",
        "defection.none-lost": f"{_DEFECTION} nobody defects.",
        "defection.1-lost": f"{_DEFECTION} one piece goes over to {{enemy:seat}}.",
        "defection": f"{_DEFECTION} it calls for {{count}} pieces to go over to {{enemy:seat}}.",
        "contested-cities": "Contested cities count for {seat:seat}: {cities:place}.",
        "victory.enough": f"{_COUNT} The margin is {{lead:+}}, and {{needed:+}} is enough.",
        "victory.not-enough": f"{_COUNT} The margin is {{lead:+}}, short of {{needed:+}}.",
    },
    successes={
        "combat": ("defender-retreats", "defender-eliminated"),
        "air-strike": tuple(losses.outcome(hits) for hits in range(1, MOST + 1)),
        "defection": (losses.outcome(0),),
    },
    modifiers={"terrain": "to the defence, for the terrain"},
    markers={"no-fly-zone": "No-fly zone: no air strikes for {value:seat}"},
    rules={
        "sequence-of-play": "House rule: sequence of play",
        "reinforcements": "Reinforcements",
        "movement": "Movement",
        "air-strike": "Air strikes, with a house table",
        "no-fly-zone": "No-fly zone",
        "combat": "Attacking, with a house table",
        "odds": "House rule: odds off the table",
        "retreat": "House rule: retreats",
        "exchange": "House rule: exchanges",
        "defection": "Defection, with a house table",
        "defection-in-battle": "Defection",
        "contested-cities": "Victory points and winning the game",
        "victory": "Victory points and winning the game",
    },
)
