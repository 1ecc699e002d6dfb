rules:
  # As published.
  turns: 10
  moves_per_turn: 5
  piece_types:
    army: {power: 4, movement: 3}
    militia: {power: 2, movement: 4}
  air_strikes:
    gaddafi:
      per_turn: 1
      no_fly_zone:
        - {track: gaddafi-points, above: 75}
        - {track: rebels-power, at_most: 20}
  defection:
    gaddafi: {kinds: [militia], led_by: [army]}
  reinforcements:
    - {seat: rebels, turn: 5, pieces: {militia: 5}}
    - {seat: gaddafi, turn: 5, pieces: {army: 5, militia: 5}}
  victory:
    lead_needed: {rebels: 25}
    otherwise: gaddafi
    contested_cities_go_to: rebels

  # The rest is ours. A and D are attacker and defender, E is eliminated, R retreats, EX exchange.
  results_table:
    #        die: 1   2   3   4   5   6
    combat:
      1-2:       [AE, AE, AR, AR, EX, DR]
      1-1:       [AE, AR, AR, EX, DR, DR]
      2-1:       [AR, AR, EX, DR, DR, DE]
      3-1:       [AR, EX, DR, DR, DE, DE]
      4-1:       [EX, DR, DR, DE, DE, DE]
      5-1:       [DR, DR, DE, DE, DE, DE]
    air_strike:  [0,  0,  0,  1,  1,  2]    # pieces destroyed
    defection:   [0,  1,  1,  2,  2,  3]    # militia that change sides

  house:
    moves_first: rebels
    city_scores_for: occupier               # or last-occupier
    contested_city_scores_for: null         # or a seat
    moves_per_piece: 1
    group_pace: slowest                     # or fastest
    enemy_hex_ends_move: true
    air_strikes_come: after-movement        # or before-movement
    attacks: optional                       # or compulsory
    attack_costs_a_move: false
    odds_above_table: best-column           # or defender-eliminated
    odds_below_table: refused               # or worst-column
    retreat_chosen_by: owner                # or enemy
    losses_chosen_by: owner                 # or enemy
    beaten_pieces_defect: whoever-attacked  # or in-defence, or never
    defectors_chosen_by: owner              # or enemy
    defectors_go: nearest-stack             # or nowhere
    reinforcements_may_split: true
    reinforcements_with_no_city: lost       # or join-a-stack

assumptions:
  - id: board
    text: >-
      House board. Hexes of 87 km cover Libya's real outline, with the ten cities at their real
      places. Benghazi to Tripoli is three turns for militia. Terrain has no effect, and any number
      of pieces may share a hex.
  - id: results-table
    text: >-
      House table. A d6 is read against columns from 1-2 to 5-1, with one more for air strikes and
      one for defection. Odds round in the defender's favour. Odds above 5-1 use that column, and
      attacks below 1-2 are refused.
  - id: sequence-of-play
    text: >-
      House rule. The rebels move first. A side's turn is reinforcements, movement, the air strike,
      combat, and the defection roll.
  - id: cities
    text: >-
      House rule. A city scores for whoever stands in it now. Until the final count, a contested
      city scores for neither side.
  - id: movement
    text: >-
      House rule. A piece moves once in a turn. A group starts in one hex and goes at its slowest
      pace. Entering an enemy hex ends a move.
  - id: attacks
    text: >-
      House rule. Attacks are optional and cost no move. Every piece in the hex fights, and a hex is
      attacked once in a side's turn.
  - id: retreats
    text: >-
      House rule. A beaten stack falls back together to a neighbouring hex with no enemy in it,
      which its owner picks. With none, it is eliminated.
  - id: losses
    text: >-
      House rule. In an exchange the weaker side loses everything, and the stronger at least as much
      power. Owners pick their own losses. An air strike may fall on any hex with rebels in it, and
      harms only them.
  - id: defection-in-battle
    text: >-
      House rule. Beaten militia defect when they would be eliminated and no army piece survives
      beside them, whoever attacked. They stay in the hex of the battle.
  - id: defection-roll
    text: >-
      House rule. Gaddafi picks the militia that the roll takes. They join the nearest rebel stack,
      and the rebels settle a tie. With no rebel stack on the map, they stay where they are.
  - id: reinforcements
    text: >-
      House rule. Reinforcements may be split between cities, and may move at once. Those with no
      city to enter are lost. A contested city is not controlled.
  - id: no-fly-zone
    text: >-
      Our reading. The rebel forces that bring on the no-fly zone at 20 are counted in attack power.
      Counted in pieces, the zone would be in force from the start.
