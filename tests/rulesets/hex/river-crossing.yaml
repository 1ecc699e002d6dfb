# A small hex game that shares no figure with Fight for Libya.
id: river-crossing
name: The river crossing
ruleset: hex
seats:
  - {id: blue, name: Blue}
  - {id: red, name: Red}
map:
  kind: hexes
  width: 460
  height: 320
  grid:
    radius: 40
    legend: {.: clear, w: woods, "~": river, T: town}
    rows:
      - "...~..."
      - "Tw.T.wT"
      - "...~..."
      - "......."
  places:
    - {id: "0001", name: Westham, terrain: town, traits: {points: 1}}
    - {id: "0301", name: The bridge, terrain: town, traits: {points: 3}}
    - {id: "0601", name: Eastham, terrain: town, traits: {points: 1}}
pieces:
  - {id: hussars, kind: horse, owner: blue, place: "0001"}
  - {id: grenadiers, kind: foot, owner: blue, place: "0001"}
  - {id: fusiliers, kind: foot, owner: blue, place: "0001"}
  - {id: garrison, kind: foot, owner: red, place: "0301"}
  - {id: lancers, kind: horse, owner: red, place: "0601"}
tracks:
  - {id: blue-points, name: Blue's score}
  - {id: red-points, name: Red's score}
  - {id: blue-power, name: Blue's power}
  - {id: red-power, name: Red's power}
rules:
  turns: 4
  moves_per_turn: 2
  piece_types:
    foot: {power: 3, movement: 2}
    horse: {power: 1, movement: 5}
  terrain:
    woods: {cost: 3}
    river: {impassable: true}
    town: {defence: 2}
  results_table:
    combat:
      1-1: [AR, NE, EX, DR]
      3-2: [NE, EX, DR, DR]
      3-1: [EX, DR, DE, DE]
  reinforcements:
    - {seat: red, turn: 2, pieces: {foot: 1}}
  victory:
    lead_needed: {blue: 2, red: 2}
