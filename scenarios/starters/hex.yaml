# A game of hexes and counters. After a change, run: whitecell check FOLDER

name: The road to Midford
ruleset: hex
summary: Two columns meet at a market town.

seats:
  - {name: Blue, objectives: [Hold more towns than Red]}
  - {name: Red, objectives: [Hold more towns than Blue]}

map:
  # A character for each hex. A hex is named by its column and row, from 0: 0302 is Midford.
  grid:
    radius: 40
    legend: {.: clear, w: woods, "~": lake, T: town}
    rows:
      - ..w....
      - T..~...
      - ...T..T
      - .w...w.
  places:
    - {id: "0001", name: Weston, terrain: town, traits: {points: 1}}
    - {id: "0302", name: Midford, terrain: town, traits: {points: 3}}
    - {id: "0602", name: Easton, terrain: town, traits: {points: 1}}

# Or take them from a spreadsheet, with: pieces: forces.xlsx
pieces:
  - {kind: infantry, owner: Blue, place: Weston}
  - {kind: infantry, owner: Blue, place: Weston}
  - {kind: armour, owner: Blue, place: Weston}
  - {kind: infantry, owner: Red, place: Easton}
  - {kind: infantry, owner: Red, place: Easton}
  - {kind: armour, owner: Red, place: Easton}

# The rules keep these up to date.
tracks:
  - {id: blue-points, name: Blue's points}
  - {id: red-points, name: Red's points}
  - {id: blue-power, name: Blue's power}
  - {id: red-power, name: Red's power}

rules:
  turns: 5
  moves_per_turn: 2
  piece_types:
    infantry: {power: 2, movement: 2}
    armour: {power: 4, movement: 3}
  terrain:
    woods: {cost: 2}
    lake: {impassable: true}
    town: {defence: 2}
  # For each ratio, a result for each face of the die. A is the attacker and D the defender, who
  # Retreat or are Eliminated. EX is an exchange, and NE no effect.
  results_table:
    combat:
      1-1: [AE, AR, NE, NE, EX, DR]
      2-1: [AR, NE, EX, DR, DR, DE]
      3-1: [NE, EX, DR, DR, DE, DE]
  victory:
    lead_needed: {blue: 1, red: 1}
