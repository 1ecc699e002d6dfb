from domain.rulesets.pools.effect_rolls import HIGH, LOW
from domain.wording import Wording

_STRIKE = "“{card:card}” rolls {points} against the"
_STRIKES = ("strike-at-troops", "strike-at-supply", "strike-at-will")

WORDING = Wording(
    phases={
        "allocation": "Sharing the points",
        "command": "Secret orders",
        "battle": "Battle",
        "bidding": "Bids for the initiative",
    },
    prompts={
        "allocate": (
            "Share exactly {points} points among the five pools, in secret.",
            "Whoever puts more into Initiative starts the war, and must cross the map to win.",
        ),
        "order": "Give your next order, or finish. The enemy sees only the cards that you play.",
        "keep-cards": "Keep up to {limit} Alternate History cards. The rest go back in the deck.",
        "assign-dice": (
            "{pool:track} is exhausted, and the dice show {faces}.",
            "Each lowers that pool or Political Will for good. A 3 or a 4 does nothing.",
        ),
        "attack": "You have the initiative. What do you commit to the attack, in secret?",
        "defend": "You are on the defensive. What do you commit, in secret?",
        "battle": "{attacker:seat} attacks {defender:seat}. How does the battle go?",
        "bid": (
            "Make a sealed bid for next turn's initiative: at least 1, and up to half the pool.",
            "The {carried} carried over will be added to it.",
        ),
    },
    outcomes={
        "first-initiative": (
            "{seat:seat} starts the war. To win, it must reach the {line:place} by turn {turns}."
        ),
        "supply.opening": "{seat:seat} begins with a stockpile of {tokens} supply.",
        "supply.stockpiled": "{seat:seat} stockpiles {tokens} supply.",
        "replacements": "{seat:seat} pays {cost} to add {troops} to {track:track}.",
        "extra-draw": "{seat:seat} pays {cost} for an extra card.",
        "alternate-history.played": "{seat:seat} pays {cost} and plays “{card:card}”.",
        "alternate-history.shared": (
            "{seat:seat} pays {cost} and plays “{card:card}”, which the enemy now never can."
        ),
        "strike-at-troops": f"{_STRIKE} troops of {{enemy:seat}}.",
        "strike-at-supply": f"{_STRIKE} stockpile of {{enemy:seat}}.",
        "strike-at-will": f"{_STRIKE} Political Will of {{enemy:seat}}.",
        "chain-of-command": "{seat:seat} issues “{card:card}” to {commander:piece}.",
        "capability": "{commander:piece} uses “{card:card}”, and hands it back to {seat:seat}.",
        "regeneration": "{seat:seat} pays {cost} to regenerate “{card:card}”.",
        "war-weariness": "A turn without the initiative costs {seat:seat} {points} Political Will.",
        "lost-line": "{seat:seat} is shaken by the loss of the {line:place}.",
        "line-drain": "The lost line costs {seat:seat} {points} Political Will.",
        "desertion": "{seat:seat} incites desertion, and rolls {points} against {troops:track}.",
        "unrest": "{seat:seat} stirs unrest, and rolls {points} against the will of {enemy:seat}.",
        "exhaustion": "{pool:track} is exhausted. The dice come to {points}.",
        "gone-for-good": "{pool:track} is gone for good, so it is exhausted every turn.",
        "will-exhaustion": (
            "The Political Will of {seat:seat} runs out. Morale cards for {enemy:seat}: {cards}."
        ),
        "worn-down": "The five pools of {seat:seat} lose {losses} for good.",
        "commitment": ("{seat:seat} secretly commits {supply} supply.", "With it: {cards:card}."),
        "attack.supplied": "{seat:seat} attacks with {supply} supply.",
        "attack.unsupplied": "{seat:seat} attacks without supply.",
        "counter-attack.supplied": "{seat:seat} counter-attacks with {supply} supply.",
        "counter-attack.unsupplied": "{seat:seat} makes no counter-attack.",
        "battle-dice": "{seat:seat} rolls {dice} effect dice, and scores {points}.",
        "battle.advance": "By {attack} to {defence}, {seat:seat} advances to the {line:place}.",
        "battle.held": "At {attack} to {defence}, the front holds on the {line:place}.",
        "battle.thrown-back": (
            "By {defence} to {attack}, {seat:seat} is thrown back to the {line:place}."
        ),
        "report.moved": "The umpire reports that the front has moved to the {line:place}.",
        "report.held": "The umpire reports that the front holds on the {line:place}.",
        "bid.sealed": "{seat:seat} seals a bid of {bid}.",
        "bid.revealed": "{seat:seat} reveals a bid of {bid}.",
        "bid.with-carry-over": (
            "{seat:seat} reveals a bid of {bid}. With {carried} carried over, that makes {total}."
        ),
        "initiative.kept": "{seat:seat} bid more, and keeps the initiative.",
        "initiative.seized": "{seat:seat} bid more, and seizes the initiative.",
        "tied-bid.kept": "The bids are tied, so {seat:seat} keeps the initiative.",
        "tied-bid.seized": "The bids are tied, so the initiative passes to {seat:seat}.",
        "crossed-the-map": "{seat:seat} has crossed the map to the {line:place}.",
        "aggressor-overrun": "{seat:seat} has driven the aggressor back to the {line:place}.",
        "held-out": "Time is up with the front on the {line:place}. {aggressor:seat} has failed.",
    },
    successes={
        "battle": ("advance",),
        **dict.fromkeys((*_STRIKES, "desertion", "unrest"), (HIGH,)),
        **dict.fromkeys(("war-weariness", "line-drain", "exhaustion", "worn-down"), (LOW,)),
    },
    modifiers={
        "baseline": "baseline of {nation}",
        "logistics": "square root of Logistics",
        "card": "{card:card}",
        "troops": "for {troops} troops",
        "air": "air power",
        "supply": "supply",
        "defence": "for defending",
    },
    markers={
        "initiative": "{value:seat} has the initiative",
        "aggressor": "{value:seat} must cross the map to win",
    },
    traits={"nation": ""},
    rules={
        "allocation": "Pools",
        "first-initiative": "Initiative",
        "initiative": "Initiative",
        "bid": "Initiative",
        "carry-over": "Initiative",
        "tied-bid": "House rule: bids",
        "crossed-the-map": "Initiative",
        "aggressor-overrun": "House rule: victory",
        "held-out": "House rule: victory",
        "alternate-history": "Alternate History",
        "extra-draw": "Alternate History",
        **dict.fromkeys(_STRIKES, "House rule: cards"),
        "hand-limit": "House rule: hand limit",
        "supply": "Logistics",
        "replacements": "Logistics",
        "air-replacements": "Logistics: air replacements",
        "gathered-replacements": "Initiative: the defender gathers replacements",
        "reinforcement": "House rule: replacements join the line",
        "chain-of-command": "Military Capabilities",
        "capability": "Military Capabilities",
        "regeneration": "Military Capabilities",
        "war-weariness": "Political Will",
        **dict.fromkeys(("lost-line", "line-drain"), "Political Will: lines lost"),
        **dict.fromkeys(("morale", "desertion", "unrest"), "Political Will: Morale cards"),
        "exhaustion": "Interaction Between the Pools",
        "will-exhaustion": "Interaction Between the Pools",
        "worn-down": "Interaction Between the Pools",
        "gone-for-good": "Interaction Between the Pools",
        "commitment": "House rule: battle",
        "attack": "House rule: battle",
        "counter-attack": "House rule: battle",
        "battle-dice": "House rule: battle",
        "battle": "House rule: battle",
        "casualties": "House rule: casualties",
        "report": "House rule: battles at other tables",
    },
)
