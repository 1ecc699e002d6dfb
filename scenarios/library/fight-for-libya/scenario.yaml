id: fight-for-libya
name: Fight for Libya, 2011
ruleset: hex
summary: >-
  A hex wargame of the 2011 uprising, for two. The rebels are weak but growing, and Gaddafi is
  strong but can't trust his militia. Every rule is enforced, so it needs no umpire after the start.
credits: >-
  Fight for Libya! is by students of SPIR608 Political Simulations and Gaming, 2011, and is
  published on Wikiversity. Its text has no board and no results table, so both are whitecell's own,
  as are the briefs. The outline of Libya is from Natural Earth, which is in the public domain.
include: [map.yaml, forces.yaml, rules.yaml]

briefing: >-
  The east has risen, and Gaddafi holds the west. Each side has five moves a turn, and a move takes
  one piece or a group from one hex. An army piece has power 4 and goes 3 hexes. Militia have power
  2 and go 4. To attack, enter the enemy's hex. Gaddafi has one air strike a turn, until he passes
  75 points or rebel power falls to 20. His militia may defect, at the end of his turn or when they
  are beaten with no army piece left beside them. Both sides are reinforced before turn 5. Cities
  score for whoever stands in them. After turn 10 the rebels win if they lead by 25 points or more,
  and every contested city counts for them. Otherwise Gaddafi wins.

umpire_notes: >-
  Once you start play, the game asks nothing more of you. You can still rule and retract. The tracks
  follow the map, and a change that you make to one stays on top of that count.

seats:
  - id: rebels
    name: Rebels
    colour: "#b3261e"
    brief: >-
      You start with 50 points to Gaddafi's 55, and far less power. But his army is slow and a long
      way off, the middle of the country is empty, and every defector is yours. Militia that he
      leaves without an army piece are recruits waiting to be beaten.
    objectives:
      - Lead by at least 25 victory points after turn 10.
      - On the last turn, get into cities that you can't take. If you survive there, they are yours.
  - id: gaddafi
    name: Gaddafi
    colour: "#1e7a3c"
    brief: >-
      You have power 62 against 24, and the only air force. Time is against you, since your militia
      drain away to the rebels. Success has its own price: pass 75 points, or cut rebel power to 20,
      and a no-fly zone grounds your aircraft for good.
    objectives:
      - Keep the rebels' lead under 25 victory points after turn 10.
      - Leave no rebel alive in your cities at the end.

tracks:
  - {id: rebels-points, name: Rebel score, owner: rebels}
  - {id: gaddafi-points, name: Gaddafi's score, owner: gaddafi}
  - {id: rebels-power, name: Rebel power, owner: rebels}
  - {id: gaddafi-power, name: Gaddafi's power, owner: gaddafi}
