from domain.mechanics.arguing.wording import ARGUMENTS
from domain.wording import Wording

WORDING = ARGUMENTS | Wording(
    phases={
        "event": "Event",
        "floor": "Between arguments",
        "writing": "Everybody writes an argument",
        "argument": "{seat:seat}",
        "closing": "Closing argument: {seat:seat}",
        "verdict": "Verdict",
    },
    prompts={
        "give-floor": "Who argues next? Or start the next turn, or bring the game to a close.",
        "agree": (
            "{leader:seat} proposes to argue: “{action}”",
            "So that: “{result}”",
            "Because: “{reasons}”",
            "Where: {where:place}.",
            "It would spend {bonuses:piece}.",
            "It would be secret until: “{secret_until}”",
        ),
        "argue-closing": "The game is over. What were your objectives, and how have you met them?",
        "verdict": "Sum up the game. Who did best, and why?",
    },
    actions={"set-last-turn": "Shorten or lengthen the game"},
    outcomes={
        "coalition.proposed": "{seat:seat} puts this to its partners: {action}",
        "coalition.agreed": "{seat:seat} agrees.",
        "coalition.objected": "{seat:seat} objects: {reason}",
    },
    markers={"last-turn": "The game ends after turn {value}"},
    rules={
        "verdict": "The umpire's verdict",
        "set-last-turn": "The umpire's timetable",
        "coalition": "House rule",
    },
)
