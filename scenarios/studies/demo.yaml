# A plan to try, and to copy. The study is played by bots, and is no evidence about people.
name: "Demo study, played by bots: does a tense start stay tense?"
questions:
  - Does a crisis that begins nearer the brink end nearer it?
  - Does it matter what the briefing calls the crisis?
scenario: strait-crisis

treatments:
  - id: as-written
    name: As written
  # The planted effect.
  - id: tense-start
    name: Tense start
    changes:
      tracks: {tension: {start: 8}}
  # The null one, since bots don't read briefings.
  - id: reworded
    name: Reworded briefing
    changes:
      briefing: >-
        Norvane and Calissa have a misunderstanding over a survey ship. Each turn is a week. On your
        turn, say what you do, what you expect to come of it, and why it will work.

outcomes:
  - {id: tension, name: Tension at the end, track: tension}
  - {id: brink, name: Tension reached 9, track: tension, take: highest, at_least: 9}

plays: 36
seed: 1

codebook:
  - {id: force, name: Force, definition: "Uses or threatens armed force, or moves it forward."}
  - {id: talks, name: Talks, definition: "Offers, seeks or hosts a negotiation or a concession."}
