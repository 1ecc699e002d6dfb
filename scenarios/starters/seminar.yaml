name: Trouble on the river
ruleset: seminar
summary: Two cells plan apart and hand in written moves. Control adjudicates them in private.
banner: EXERCISE
briefing: Upland is filling a new dam, and the Delta's harvest needs the water by spring.

seats:
  - name: Upland
    brief: Fill the dam, and avoid a war.
  - name: The Delta
    brief: Keep the river flowing.

tracks:
  - {name: Tension, start: 3, min: 0, max: 10}

clock: {starts_at: "09:00", rate: 1}

injects:
  - {id: leak, at: "09:20", sender: The Evening Post, subject: Reservoir half full, text: Our pictures show it.}
  - {id: envoy, condition: If nobody is talking, sender: The mediator, to: [upland], subject: May I call?}

rules:
  moves: 2
  planning_minutes: 30

secrets:
  situations:
    - {text: The gates closed at dawn.}
    - {at: "D+7 09:00", text: The river is at its lowest for forty years.}
