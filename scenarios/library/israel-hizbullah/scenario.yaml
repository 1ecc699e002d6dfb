id: israel-hizbullah
name: Israel-Hizbullah War
ruleset: israel-hizbullah
summary: >-
  A near-future war between Israel and Hizbullah, with Lebanon caught between them. A professional
  matrix game for three teams, from uneasy peace to the arguments over who won.
credits: >-
  Israel-Hizbullah War is by Rex Brynen, Tom Mouat and the Dstl wargaming team, made with MaGCK, the
  Matrix Game Construction Kit. It represents no government's position. SCRUD is Timothy McCoy
  Price's. The map, the narrative cards, the wording of briefs and cards, and every house rule are
  whitecell's own. Coasts and borders are from Natural Earth.
include: [map.yaml, seats.yaml, pieces.yaml, decks.yaml, assumptions.yaml]

briefing: >-
  The border is quiet, and both sides are arming. Each prewar turn brings an event card and one
  action each for Israel and Hizbullah. Either may start the war, at a price, and the second Border
  Clash starts it anyway. In wartime each has a military and a non-military action, and Lebanon
  speaks for a different faction every turn. Political support pays for everything. The war ends by
  agreement or when a side's support reaches 0; if Lebanon's does, both sides lose. Then everybody
  argues that they have won, and the highest support wins.

umpire_notes: >-
  The table keeps the books, and the judgement is yours. Ask a military argument to say where it
  happens, or it can cause no collateral damage. Destruction costs no support by itself: players must
  argue that it does. After a major failure, consider destruction as an unintended result. Disallow
  a bonus that doesn't suit its keyword. Movement by action is automatic, so have a bold move, such
  as a landing from the sea, made as an argument. Settle a raid with a round of SCRUD if that suits
  it better. If the players want to set up differently, move the pieces by a ruling before play.

tracks:
  - {id: israel-support, name: Israel's political support, owner: israel, start: 6, min: 0, max: 10}
  - {id: hizbullah-support, name: Hizbullah's political support, owner: hizbullah, start: 8, min: 0, max: 10}
  - {id: lebanon-support, name: Lebanon's political support, owner: lebanon, start: 5, min: 0, max: 10}
  - {id: us-support, name: US support, owner: israel, start: 2, min: -3, max: 3}
  - {id: missile-defence, name: Missile defence, owner: israel, start: 1, min: -3, max: 3}
  - {id: short-range, name: Short-range rocket strength, owner: hizbullah, start: 3, min: -3, max: 3}
  - {id: medium-range, name: Medium-range rocket strength, owner: hizbullah, start: 1, min: -3, max: 3}
  - {id: long-range, name: Long-range rocket strength, owner: hizbullah, start: 0, min: -3, max: 3}
  - {id: international-support, name: International support, owner: lebanon, start: 0, min: -3, max: 3}
  - {id: arab-support, name: Arab support, owner: lebanon, start: -1, min: -3, max: 3}
  - {id: war-turn, name: The war turn, start: 0, min: 0}

rules:
  method: weighted                  # or estimative, vote or ruling
  fail_chits: false
  secret_arguments: 1
  token_box: tokens
  modifier_tracks: [us-support, missile-defence, short-range, medium-range, long-range, international-support, arab-support]
  divisions: [division-91, division-210, division-319]
  weariness_after: 10
  capped_scrud: false
  forces:
    israel:
      hits: 3
      modifiers: {armour: 2, mechanised: 2, infantry: 1, paratroops: 1, artillery: 0, police: -2}
    hizbullah:
      hits: 2
      modifiers: {infantry: 0, militia: -1}
    lebanon:
      hits: 2
      modifiers: {infantry: 0, militia: -1, police: -2}
  house:                            # Each is explained in assumptions.yaml.
    bands: {overwhelming_success: 12, major_success: 10, major_failure: 4, overwhelming_failure: 2, major_margin: 30, overwhelming_margin: 60}
    tied_vote: umpire
    unanimous_vote_is_major: true
    track_step: 1
    first_if_the_card_starts_the_war: israel
    pressures_bind: [israel, hizbullah]
    disruption: -1
    capability: Advanced weapons
    prewar_mobilisations: 3
    action_reach: 2
    movement_is_kinetic: true
    retreat_cancels_hit: true
    army_fights_unbidden: false
    amal_militia: 1
    refugee_activations: 3
    close_air_support: [air, helicopter]
    strike_aircraft: [air]
    intelligence: [ISR, Intelligence]
    victory_points: {overwhelming-success: 3, major-success: 2, success: 1, major-failure: -1, overwhelming-failure: -2}
