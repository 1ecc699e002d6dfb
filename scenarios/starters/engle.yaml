# A battle by Chris Engle's matrix arguments. After a change, run: whitecell check FOLDER

name: The fight for the ford
ruleset: engle
summary: Two small forces race for a river crossing.
briefing: It is early morning, and neither side knows how strong the other is.

# A brief and its objectives are secret.
seats:
  - {name: Blue, brief: Your 3000 men must cross today., objectives: [Hold the ford at dusk]}
  - {name: Red, brief: You have 2000 men. Help is a day away., objectives: [Keep Blue on the far bank]}

map:
  width: 2400
  height: 1000
  unit: yards
  places:
    - {name: West ridge, at: [400, 400], terrain: hill}
    - {name: The ford, at: [1200, 550]}
    - {name: East wood, at: [2000, 400], terrain: woods}
  links:
    - [West ridge, The ford, East wood]

# Only the umpire sees a piece's `secrets`.
pieces:
  - {name: Blue foot, kind: infantry, owner: Blue, place: West ridge, secrets: {men: 3000}}
  - {name: Blue guns, kind: artillery, owner: Blue, place: West ridge}
  - {name: Red foot, kind: infantry, owner: Red, place: East wood, secrets: {men: 2000}}
  - {name: Red horse, kind: cavalry, owner: Red, place: East wood}

rules:
  critical_distance: 600        # Rounds are shorter once enemies are this close.
  starts_at: 1809-05-01 06:00
  last_round: 8
  house:
    movement: adjacent          # or free, or none
