# These rules are written for their own actors and map, so this starts from the shipped scenario,
# and says only what differs. For all of it to edit: whitecell new FOLDER --copy israel-hizbullah

extends: israel-hizbullah
name: A shorter northern war

# A thing with an id amends the one that is there.
tracks:
  - {id: us-support, start: 1}

rules:
  method: estimative      # or weighted, vote or ruling
  fail_chits: true
  weariness_after: 4

# These are added to the others, and shown with the game.
assumptions:
  - {id: short-war, text: Both publics tire of the war after four turns.}
