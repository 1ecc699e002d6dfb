id: six-day-war
name: Six-Day War, June 1967
ruleset: miniatures
summary: >-
  An IDF company, built from the army list, attacks a village and its flanks. Cards decide who acts
  next, and both sides start hidden under blinds.
credits: >-
  The IDF's organisation and figures are from the IDF 1967 army list for Charlie Don't Surf, by
  TooFatLardies. The rules of play, the opposing force and this invented action are whitecell's
  own house rules, and are not that game's rulebook.
include: [table.yaml, cards.yaml, idf-1967.yaml, opposing-force.yaml, house-rules.yaml]

briefing: >-
  A desert road runs east through a village, with a stony ridge to the north and a pump house to
  the south. Red holds all three, and the IDF comes from the west. The village is worth 3 points
  and the others 2 each. An objective changes hands at Time Out if only the other side has troops
  beside it. Whoever has more points after the last turn wins.

umpire_notes: >-
  The list has no points values, so any legal roster is accepted: the balance is yours to judge.
  To play with real miniatures, set the measuring marker to "tape" and take dice from the table.

seats:
  - id: idf
    name: IDF
    colour: "#2456a6"
    brief: >-
      Brigade needs the road open today. You don't know which of the enemy's positions are manned,
      or whether he has tanks. Find him before you cross open ground, and keep your Big Men close
      to the squads that they must drive on.
    objectives:
      - Take any two of the village, the ridge and the pump house.
    secrets:
      roster:
        company: rifle
        commander: 4
        support:
          - reconnaissance
          - {unit: 81mm-mortars, guns: 3}
          - {unit: tank-platoon, type: magach}
          - {unit: air-support, type: ouragan}
  - id: opponent
    name: Red
    colour: "#b3261e"
    brief: >-
      You are outnumbered, but you have walls and the enemy has open ground to cross. What stays
      hidden can't be shelled, so hold your fire until it will count.
    objectives:
      - Keep any two of the village, the ridge and the pump house.
    secrets:
      roster:
        company: infantry
        commander: 3
        support:
          - anti-tank
          - {unit: 82mm-mortars, guns: 2}
          - {unit: tank-platoon, type: t-34}

tracks:
  - {id: idf-points, name: IDF's score, owner: idf, min: 0}
  - {id: opponent-points, name: Red's score, owner: opponent, min: 0, start: 7}

rules:
  last_turn: 12
  measuring: board    # or tape, to enter ranges and cover from a real table
  default_list: idf-1967
  sides:
    idf:
      army_list: idf-1967
      deploys_in: [[0, 0], [180, 480]]
      edge: west
      dummies: 2
      hidden_box: idf-hidden
      support_box: idf-support
    opponent:
      army_list: opposing-force
      deploys_in: [[400, 0], [720, 480]]
      edge: east
      dummies: 3
      hidden_box: opponent-hidden
      support_box: opponent-support

assumptions:
  - id: rulebook
    text: >-
      We have the army list but not its game's rulebook. All that follows is ours, and its figures
      are in house-rules.yaml. Twelve inches are 100 yards.
  - id: organisation
    text: >-
      House rule. A rifle platoon has a Level II Big Man, squads of eight, and a weapons squad of a
      Blindicide and a 2-inch mortar. Weapon teams, Big Men and drivers have three actions. Jeeps
      have no armour. Reconnaissance and engineer squads are of their company's troops, and
      engineers add a die at close range against hard cover.
  - id: activation
    text: >-
      House rule. Cards are drawn until Time Out ends the turn. A piece acts once a turn, and each
      action is a d6 of movement, fire or spotting. A Big Man of Level I to IV has one to four
      initiatives within 3, 6, 9 or 12 inches, and each activates a piece or removes one Shock.
      An anti-tank weapon with a card of its own may act on its platoon's card instead.
  - id: special-cards
    text: >-
      House rule. The list names the special cards and says who has them. But for Armoured Bonus
      Fire, their effects are ours. Against infantry, its shot is one action of fire. Half-tracks
      mechanise a company and trucks don't, but Rapid Deployment may move any of its side's blinds.
  - id: blinds
    text: >-
      House rule. Each formation starts under a blind, among dummies. A side's blinds share one
      card, and a formation's own cards join the deck when it is spotted or shows itself. The
      spotting numbers are ours.
  - id: terrain
    text: >-
      House rule. Sight passes through four inches of a wood or a town. A hill hides what is
      behind it from anybody who is not on it. Smoke lasts to the end of the next turn. Roads give
      no bonus, and there is no night, so illumination rounds are not used.
  - id: fire
    text: >-
      House rule. The fire table is ours. A hit is a near miss on 1–2, a Shock on 3–4 and a kill on
      5–6. Each Shock takes a pip from fire and an inch from a move. Troops with more Shock than men
      are pinned, and break with more than twice as much. There is no hand-to-hand fighting.
  - id: anti-tank
    text: >-
      House rule. 2d6 hit. Strike dice score on 5, 4 or 3 and up from the front, side or rear, and
      armour dice save on 5 and up. Three net hits destroy, two immobilise, and each is a Shock. A
      crew bails out with more Shock than its morale. Every weapon starts its turn loaded, and tank
      guns reload as the list's anti-tank weapons do. Aircraft strike armour as if from the rear.
  - id: mortars
    text: >-
      House rule. The dice of mortars, guns and aircraft are ours, and shells do not stray. Each
      extra gun in a battery widens its burst by an inch, as the list's 60mm mortars do. A 60mm
      mortar uses three rounds each time it fires. The 2-inch mortar's rapid fire uses two of its
      four rounds, and each of its three dice is a Shock on 3 and up.
  - id: availability
    text: >-
      House rule. The list gives "3/3/2" without its meaning. We read it as the most that a d6 may
      show to get a first, second and third mission, with no fourth. The 81mm mortars are always
      available, and the 120mm mortars must roll. A battery's fire falls on its own next card, and
      an off-table SS-11 reloads on its own.
  - id: opposing-force
    text: House list. The opposing force, the table, the objectives and the turn limit are invented.
