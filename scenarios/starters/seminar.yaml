# A seminar game in written moves. Change whatever you like, and then run: whitecell check FOLDER
# Indent with spaces. Only the name, the ruleset and the seats are needed.

name: Trouble on the river
ruleset: seminar
summary: Two cells plan apart and hand in written moves. Control adjudicates them in private.

# Shown on every page, print and export. Add a protective marking with: marking: OFFICIAL
banner: EXERCISE

# Everybody reads this. Write it in Markdown, or name a Word file: briefing: briefing.docx
briefing: Upland is filling a new dam, and the Delta's harvest needs the water by spring.

# The cells. A brief is secret, and so are files that you add with: attachments: [map.png]
seats:
  - name: Upland
    brief: Fill the dam, and avoid a war.
  - name: The Delta
    brief: Keep the river flowing.

# Numbers that results and injects can move.
tracks:
  - {name: Tension, start: 3, min: 0, max: 10}

# The time in the game, and how many of its minutes pass in a real one.
clock: {starts_at: "09:00", rate: 1}

# Leave these out to have the usual four, in which control reviews nothing.
channels:
  - {name: Control, kind: control}
  - {name: Requests for information, kind: requests, answer_within: 15}
  - {name: Talks, through_control: true}
  - {name: News, kind: news}

# What a cell hands in. Each item of the list is an action for control to settle.
forms:
  - name: Move sheet
    fields:
      - {name: Intent, example: Keep the peace}
      - name: Actions
        kind: list
        max: 3
        fields:
          - {name: "What do you do?", example: We send an envoy}
          - {name: "Why will it work?", optional: true}

# Or take them from a spreadsheet, with: injects: msel.xlsx
injects:
  - {at: "09:20", sender: The Evening Post, subject: Reservoir half full, effects: Tension +1}
  - {condition: If nobody is talking, sender: The mediator, to: Upland, subject: "May I call?"}

rules:
  moves: 2
  planning_minutes: 30    # real ones
  sheet: Move sheet

# What the cells are told as each move begins. The clock jumps forward to `at`.
secrets:
  situations:
    - {text: The gates closed at dawn.}
    - {at: "D+7 09:00", text: The river is at its lowest for forty years.}
