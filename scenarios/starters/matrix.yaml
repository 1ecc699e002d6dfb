# A matrix game. Change whatever you like, and then run: whitecell check FOLDER
# Indent with spaces. Only the name, the ruleset and the seats are needed.

name: Trouble on the river
ruleset: matrix
summary: Two neighbours quarrel over a dam, while a lender looks on.

# Everybody reads this.
briefing: >-
  Upland has nearly finished a dam. The Delta lives on the water that it will hold back.

# The actors, in the order that they argue. A brief and its objectives are secret.
seats:
  - name: Upland
    brief: The dam will light your cities, and you have borrowed heavily to build it.
    objectives: [Fill the reservoir, Keep the lender's trust]
  - name: The Delta
    brief: Two dry years would empty your granaries.
    objectives: [Keep the river flowing]
  - name: The Bank
    brief: You want your money back, and no war.
    objectives: [Bring both sides to an agreement]

# Numbers that arguments can move. Add `seen_by: [Upland]` to keep one secret.
tracks:
  - {name: Tension, start: 3, min: 0, max: 10}
  - {name: River flow, owner: The Delta, start: 6, min: 0, max: 10}

# Leave the map out, or use your own:
#   picture: map.png          # and give each place its pixel, as `at`
#   places: zones.geojson     # neighbours are worked out for you
map:
  width: 900
  height: 500
  places:
    - {name: Highlands, at: [150, 130]}
    - {name: The dam, at: [420, 230]}
    - {name: Farmland, at: [730, 370]}
  links:
    - [Highlands, The dam, Farmland]

# Or take them from a spreadsheet, with: pieces: forces.xlsx
pieces:
  - {name: Dam guards, kind: infantry, owner: Upland, place: The dam}
  - {name: Delta air wing, kind: air, owner: The Delta, place: Farmland}
  - {name: Money, kind: bonus, owner: The Bank}    # spent for +1 on a roll

decks:
  - name: Weather
    cards:
      - {name: Drought, text: The rains fail., traits: {tracks: {river-flow: -1}}}
      - {name: Good rains, copies: 2, traits: {tracks: {river-flow: 1}}}

rules:
  turns: 4
  method: weighted        # or estimative, vote, ruling, percentage or rating
  event_deck: weather     # one card each turn
  triggers:
    - {id: war, track: tension, at_least: 10, fact: Fighting breaks out., ends_game: true}

# These are shown with the game, and in its report.
assumptions:
  - {id: time, text: A turn is one season.}
