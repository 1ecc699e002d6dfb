id: operation-unthinkable
name: Operation Unthinkable, July 1945
ruleset: pools
summary: >-
  The victors of 1945 turn on each other. Two supreme commands spend secret pools of points and make
  sealed bids for the initiative, while their peoples' patience runs out.
credits: >-
  The pools, the bids, the effect die and the baseline supply come from "Pools", a design note of
  2017 for an Operation Unthinkable megagame. The map, the forces, the battle rule, the briefs and
  the cards are whitecell's own, though some cards take their subjects from the note.
include: [map.yaml, tracks.yaml, cards.yaml]

briefing: >-
  Germany surrendered six weeks ago, and the armies that beat it face each other along the Elbe.
  Each supreme command secretly shares 100 points among five pools. Whoever puts more into
  Initiative starts the war, and has eight turns to reach the far side of the map: the Bug for the
  West, the Rhine for the Soviets. The other side wins by stopping it. With the initiative you
  attack, on what supply you have saved. Without it you stockpile, but your Political Will drains
  ever faster. A pool that runs out fills again, at a lasting price. A pool given nothing exacts
  that price every turn.

umpire_notes: >-
  Pools, stockpiles, waiting replacements and hands are secret, so take care what you read aloud.
  Once both sides have committed to a battle, you either roll for it or report what happened at the
  other tables. To move the front by a ruling, change its track, and the marker will follow.

seats:
  - id: west
    name: Western Command
    colour: "#2456a6"
    brief: >-
      You command the American, British and allied armies. You are outnumbered on the ground, but
      you have more aircraft and far more supply. Britain has no more men to call up, so each draft
      costs more than the last. America has men to spare, and voters who want them home. About 25
      points of Political Will should see you through four turns on the defensive.
    objectives:
      - If you start the war, reach the Bug by the end of turn 8.
      - If the Soviets start it, keep them from the Rhine.
  - id: ussr
    name: Soviet Command
    colour: "#b3261e"
    brief: >-
      You command the largest army in Europe, at the end of a long and ruined railway. Your supply
      will feed one great blow, and then you must pause. Four years of war have emptied the
      villages, so each draft costs more than the last. About 25 points of Political Will should see
      you through four turns on the defensive.
    objectives:
      - If you start the war, reach the Rhine by the end of turn 8.
      - If the West starts it, keep them from the Bug.

pieces:
  - {id: front, name: The front, kind: marker, place: elbe}
  - {id: 21st-army-group, name: 21st Army Group, kind: commander, owner: west, place: western-commanders, traits: {nation: uk}}
  - {id: 12th-army-group, name: 12th Army Group, kind: commander, owner: west, place: western-commanders, traits: {nation: usa}}
  - {id: 6th-army-group, name: 6th Army Group, kind: commander, owner: west, place: western-commanders, traits: {nation: usa}}
  - {id: 2nd-belorussian-front, name: 2nd Belorussian Front, kind: commander, owner: ussr, place: soviet-commanders, traits: {nation: ussr}}
  - {id: 1st-belorussian-front, name: 1st Belorussian Front, kind: commander, owner: ussr, place: soviet-commanders, traits: {nation: ussr}}
  - {id: 1st-ukrainian-front, name: 1st Ukrainian Front, kind: commander, owner: ussr, place: soviet-commanders, traits: {nation: ussr}}

rules:
  points: 100
  free_cards: 5
  line_drains: true

  # Baseline supply is the note's. Every other figure for the sides and the lines is ours.
  sides:
    - seat: west
      history_deck: western-history
      capability_deck: western-capabilities
      air_replacements: [0, 2, 1, 2, 1, 2, 1, 2]
      nations:
        - {id: uk, name: UK and allies, supply: 7, replacement_cost: 2, dearer_by: 1, replacement_troops: 3, gathers: 1}
        - {id: usa, name: USA and allies, supply: 21, replacement_cost: 3, replacement_troops: 3, gathers: 1}
    - seat: ussr
      history_deck: soviet-history
      capability_deck: soviet-capabilities
      air_replacements: [0, 1, 2, 1, 2, 1, 2, 1]
      nations:
        - {id: ussr, name: USSR, supply: 16, replacement_cost: 2, dearer_by: 1, replacement_troops: 6, gathers: 4}

  lines:
    - {place: rhine}
    - {place: ems, drain: 2}
    - {place: weser, drain: 1}
    - {place: elbe}
    - {place: oder, drain: 1}
    - {place: vistula, drain: 2}
    - {place: bug}

  house:
    turns: 8
    bids:
      half_rounds: down                      # or up
      who_pays: both                         # or winner
      carry_over: until-it-wins              # or one-turn
      carry_over_counts_against_half: false
      tie_goes_to: holder                    # or challenger
    cards:
      extra_draw_costs: [1, 2, 3, 6, 10, 15] # then 21, 28 and so on
      hand_limit: 5                          # or null, for none
      capabilities_per_commander: 1
    supply:
      root_rounds: down                      # or up
      bonus_for_each: side                   # or nation
      bonus_follows: allocation              # or maximum
      opening_stockpile: 1                   # turns of supply
      attacker_receives: 0                   # per cent of a turn's supply
    exhaustion:
      dice_lower: maximum-and-value          # or maximum
      loss_of_will_lowers: value             # or maximum-and-value
      loss_past_zero: dropped                # or carried
      exhausted_will_rolls: for-each-pool    # or once-for-all
      pool_allocated_nothing: gone           # or idle
    battle:
      fought: as-umpire-chooses              # or by-house-rule, or elsewhere
      troops_per_die: 3
      attack_supply: 40
      counter_attack_supply: 6
      defence_dice: 4
      margin_per_line: 20
      attack_lines: 2
      counter_attack_lines: 1
      points_per_troop_loss: 20
      points_per_air_loss: 50

assumptions:
  - id: victory
    text: >-
      House rule. The game lasts eight turns. The front runs over seven river lines from the Rhine
      to the Bug, and starts on the Elbe. The side that did not start the war wins if time runs
      out, or at once if it crosses the map itself.
  - id: bids
    text: >-
      House rule. A bid is at most half the pool, rounded down, but 1 is always allowed. Both sides
      pay. The loser's bid is added to its later bids until it wins, outside that cap. A tie leaves
      the initiative where it is.
  - id: extra-draws
    text: >-
      House rule. The second extra card in a turn costs 2, and the fifth and later ones cost 10, 15,
      21 and so on. Nothing can be bought with more points than its pool holds.
  - id: hand-limit
    text: >-
      House rule. A side keeps at most five Alternate History cards from turn to turn, and shuffles
      the rest back. A card is played once in a game, in public.
  - id: cards
    text: >-
      House rule. The note has no card lists, so the decks, costs and effects are ours. Supreme
      command starts with all its capability cards, and each commander holds one of its own
      nation's at a time. A Morale card causes an effect die of desertion, or of lost will.
  - id: supply
    text: >-
      House rule. The square root of Logistics is rounded down, counts once for each side, and is
      fixed when the points are shared. The opening stockpile is one turn's supply. The side with
      the initiative receives none.
  - id: replacements
    text: >-
      House rule. Troop and air strengths, the costs and sizes of replacements, and the air schedule
      are ours. Replacements wait in secret, and fill the gaps in the line just before each battle.
  - id: loss-of-will
    text: >-
      House rule. The defender rolls for Political Will as the turn begins, counting all its turns
      without the initiative. A side rolls one die each time the enemy takes the first of its own
      lines, and two for the second. Such losses lower only the pool's value.
  - id: exhaustion
    text: >-
      House rule. Exhaustion dice lower both a pool's maximum and its value, and any loss past zero
      is dropped. Exhausted will rolls a separate die for each pool.
  - id: gone-for-good
    text: >-
      House rule. A pool allocated nothing is gone for good. A pool that is gone takes effect as it
      goes and at the start of every later turn, and no die may be assigned to it.
  - id: battle
    text: >-
      House rule. Each side rolls an effect die for every 3 troops, each point of air power and each
      supply token, plus its cards. The defender adds 4 dice. An attack may use 40 supply, and gains
      a line for each 20 points of margin, up to two. A counter-attack may use 6, and regain one
      line. Every 20 points cost the enemy a troop, and every 50 a point of air power. The umpire
      may report battles fought at other tables instead.
  - id: map
    text: The map is a sketch, and the choice of river lines is ours.
