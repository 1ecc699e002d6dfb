# Card-driven miniatures. This starts from the shipped scenario, and says only what differs.
# For its table, army lists and house rules to edit: whitecell new FOLDER --copy six-day-war

extends: six-day-war
name: A dash for the village

rules:
  last_turn: 6
  measuring: board        # or tape, to enter ranges and cover from a real table
  sides:
    idf:
      deploys_in: [[0, 0], [300, 480]]    # two corners, in tenths of an inch
      dummies: 3

# These are added to the others, and shown with the game.
assumptions:
  - {id: surprise, text: The IDF starts close to the village.}
