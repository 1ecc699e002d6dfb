id: northern-passage
name: Northern passage
ruleset: seminar
summary: >-
  A convoy must cross the Norwegian Sea, and a squadron means to stop it. Neither knows where the
  other is. A fictional double-blind naval and air game for three cells and control, in four moves.
credits: >-
  The scenario is whitecell's own. Its sides, ships and sensors are fictional, and its numbers model
  no real equipment. The coasts are from Natural Earth, which is in the public domain.
include: [cells.yaml, sensors.yaml]
pieces: forces.csv

marking: FICTIONAL – NOT SENSITIVE
banner: EXERCISE EXERCISE EXERCISE

map:
  region: {west: 18W, south: 60N, east: 24E, north: 74N}
  unit: nautical miles
  places:
    - {name: Landfall, at: 69°50′N 16°30′E}

briefing: |
  The **Sealane League** is sending two ships of fuel and grain from Iceland to the pilots at
  **Landfall**, off Tromsø. The **Boreal Compact** has declared a blockade. The **Coast Watch**, the
  League's ally ashore, has aircraft and radar, but few ships. Nobody has fired a shot.

  ## How it is played

  1. Your map shows your own forces, and your **contacts**: round counters, which are only reports.
     They stay where they were last seen, and they can be wrong.
  2. Each move is twelve hours. Give up to four orders, and draw each one's route on the map.
  3. Control moves everybody, and the next move begins with what your sensors have found.

  | In one move | Nautical miles |
  |---|---|
  | A merchant ship, a trawler or a submarine | 210 |
  | A frigate or a corvette | 300 |
  | An aircraft, which stays on station where its route ends | 450 |

umpire_notes: |
  Allow 45 minutes for each move. Seat the cells in separate rooms, and let the League and the Watch
  talk only on their net.

  **Moving.** An order that keeps to its distance and to the water needs only a ruling of success.
  Stage a *Move a piece* effect for its owner alone.

  **Finding.** The sensors are rolled as each move begins. Before you release them, make one report
  late or wrong if the weather would. If the Compact uses its decoy, plant a submarine contact.

  **Stopping a ship.** A warship within 20 nautical miles of a merchant ship may try to turn it back.
  Roll on the *Interception* table, with −2 if an escort is as near. An order aimed at a stale or
  false contact finds empty sea.

  **The end.** The League and the Watch win if a merchant ship reaches Landfall, and the Compact wins
  if none does. Nobody wins if Tension reaches 6.

clock: {starts_at: "2032-03-08 06:00"}
turn_names: [First day, First night, Second day, Second night]

channels:
  - {name: Control, kind: control}
  - {name: Allied net, seats: [Sealane League, Coast Watch]}
  - {name: Channel 16, through_control: true}

tracks:
  - {id: tension, name: Tension, start: 2, min: 0, max: 6}
  - {id: landed, name: Cargoes landed, owner: Sealane League, start: 0, min: 0, max: 2}

forms:
  - name: Orders
    fields:
      - {id: intent, name: "What do you mean to achieve?", example: Slip past to the south}
      - id: orders
        name: Order
        kind: list
        max: 4
        fields:
          - {id: what, name: "What is the order?", example: Search the gap}
          - {id: with, name: "For which units?", kind: pieces, optional: true}
          - {id: route, name: "By what route?", kind: route, optional: true}
          - {id: against, name: "Against which contact?", kind: piece, any_piece: true, optional: true}
      - {id: estimate, name: "Where do you think the other side is?", optional: true}

tables:
  - id: interception
    name: Interception
    dice: 2d6
    rows:
      - {upto: 3, result: "A collision: Tension rises by 2"}
      - {upto: 6, result: The ship sails on}
      - {upto: 9, result: The ship loses a move, success: true}
      - {result: "The ship turns back: Tension rises by 1", success: true}

rules: {moves: 4, planning_minutes: 20, sheet: Orders, adjudicators: 1}

secrets:
  situations:
    - text: "**Monday, 06:00.** The convoy is known to have left Iceland. The sea is moderate."
    - {at: "2032-03-08 18:00", text: "**Monday, 18:00.** Night falls, with snow showers in the north."}
    - {at: "2032-03-09 06:00", text: "**Tuesday, 06:00.** The sky clears. It is a good day for flying."}
    - {at: "2032-03-09 18:00", text: "**Tuesday, 18:00.** The pilots will wait at Landfall until dawn."}

assumptions:
  - {id: sensors, text: "House rule. Every range, chance and speed is invented."}
  - {id: sweeps, text: "House rule. Sensors look once a move, from where each unit has stopped."}
  - {id: aircraft, text: "An aircraft stands for a relay of sorties, and never has to land."}
