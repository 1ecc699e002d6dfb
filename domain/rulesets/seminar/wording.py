"""The seminar game's sentences."""

from domain.wording import Wording

WORDING = Wording(
    turn="Move {turn}",
    phases={
        "situation": "Situation",
        "planning": "Planning",
        "adjudication": "Adjudication",
        "outbrief": "Outbrief",
        "verdict": "Summing up",
    },
    prompts={
        "brief": "Give the cells the situation.",
        "hand-in": "Hand in your move. You can amend it until the deadline.",
        "close-hand-in": "Every cell has answered, and may amend its move until the deadline.",
        "adjudicate": "Control is adjudicating the moves.",
        "vote": "An adjudicator votes on {argument:argument}.",
        "stage": "Say what follows from {argument:argument}, which came to: {outcome:word}.",
        "release": "Control is checking what each cell will learn.",
        "outbrief": "Add to each cell's outbrief.",
        "go-on": "The cells are reading their outbriefs.",
        "verdict": "Sum up the game.",
    },
    actions={
        "amend": "Amend your move",
        "group": "Group actions that meet",
        "split": "Split a matter up again",
        "settle": "Settle a matter",
        "restage": "Change a matter's results",
    },
    outcomes={
        "hand-in.missing": "{seat:seat} made no move.",
        "ruling": "Control rules on {argument:argument}: {outcome:word}.",
        "vote": "The adjudicators vote {ayes} to {noes} on {argument:argument}: {outcome}.",
        "matter": (
            "For {argument:argument}, control rolls {score}",
            "against {against}",
            "({call}): {outcome}.",
        ),
        "release.held-back": "A result of {argument:argument} was not released. {why}",
    },
    rules=dict.fromkeys(("hand-in", "ruling", "vote", "matter", "release"), "House rule"),
)
