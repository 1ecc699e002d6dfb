# Secret pools and sealed bids. This starts from the shipped scenario, and says only what differs.
# For all of it to edit: whitecell new FOLDER --copy operation-unthinkable

extends: operation-unthinkable
name: Unthinkable, on a shoestring

rules:
  points: 80              # that each side shares among its pools
  free_cards: 3           # of alternate history, each turn
  line_drains: false      # whether a lost line drains political will

# These are added to the others, and shown with the game.
assumptions:
  - {id: exhausted, text: Both sides are more worn out than in the published game.}
