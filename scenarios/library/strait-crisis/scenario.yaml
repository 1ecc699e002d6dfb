id: strait-crisis
name: Crisis in the Serrin Strait
ruleset: matrix
summary: >-
  A seized survey ship, a disputed rock and a shipping lane that everybody needs. A fictional matrix
  game for five actors and an umpire, which a newcomer can run in an hour.
credits: >-
  The methods follow Tom Mouat's Practical Advice on Matrix Games. Matrix games are Chris Engle's
  invention, and SCRUD is Timothy McCoy Price's. The scenario is whitecell's own, and every country
  and body in it is fictional.
include: [map.yaml, seats.yaml]

briefing: >-
  A fifth of the region's trade passes through the Serrin Strait, between Norvane to the north and
  Calissa to the south. Both claim Gannet Rock, and the gas that may lie under it. Yesterday
  Norvane's coastguard seized the Calissan survey ship Petrel and took her, with her crew of
  nineteen, to Kaldhavn. Each turn is a week. On your turn, say what you do, what you expect to come
  of it, and why it will work. Anybody may give a reason for or against. The umpire weighs them, and
  two dice need 7. If Tension reaches 10 there is war, and the game ends. After three turns, each
  actor argues that it has met its objectives.

umpire_notes: >-
  Allow ten minutes for the briefs, two or three for each of the fifteen arguments, and ten for the
  closing arguments. Ask for one action at a time, and two or three reasons. Give a weak reason 0
  and a telling one 2. After a success, move Tension if force was shown or a concession made. If
  ships come to blows, fight a round of SCRUD. If play stalls, inject one of the prepared events.
  Only you and Calissa know of its submarine. The objectives overlap, so several actors can do well:
  name a winner only if one stands out.

tracks:
  - {id: tension, name: Tension, start: 5, min: 0, max: 10, labels: {"0": Calm, "8": Brink, "10": War}}
  - {id: shipping, name: Shipping through the strait, owner: shippers, start: 6, min: 0, max: 10}
  - {id: norvane-support, name: Norvane's support at home, owner: norvane, start: 6, min: 0, max: 10}
  - {id: calissa-support, name: Calissa's support at home, owner: calissa, start: 5, min: 0, max: 10}
  - {id: union-credibility, name: The Union's credibility, owner: union, start: 5, min: 0, max: 10}
  - {id: islanders-voice, name: The islanders' voice, owner: islanders, start: 2, min: 0, max: 10}
  - {id: world-opinion, name: World sympathy for Calissa, owner: calissa, start: 1, min: -3, max: 3}

pieces:
  - {id: norvane-frigates, name: Norvane's frigates, kind: naval, owner: norvane, place: north-channel}
  - {id: norvane-cutters, name: Norvane's coastguard, kind: coastguard, owner: norvane, place: gannet-rock}
  - {id: norvane-marines, name: Norvane's marines, kind: infantry, owner: norvane, place: kaldhavn}
  - {id: norvane-jets, name: Norvane's jets, kind: air, owner: norvane, place: cape-orn}
  - {id: calissa-corvettes, name: Calissa's corvettes, kind: naval, owner: calissa, place: south-channel}
  - {id: calissa-cutters, name: Calissa's coastguard, kind: coastguard, owner: calissa, place: porto-lume}
  - {id: calissa-submarine, name: Calissa's submarine, kind: submarine, owner: calissa, place: eastern-approaches, seen_by: [calissa]}
  - {id: petrel, name: The Petrel, kind: ship, owner: calissa, place: kaldhavn, status: impounded}
  - {id: union-squadron, name: The Union's squadron, kind: naval, owner: union, place: western-approaches}
  - {id: tankers, name: Tanker convoy, kind: ship, owner: shippers, place: eastern-approaches}
  - {id: fishing-fleet, name: Fishing fleet, kind: ship, owner: islanders, place: tessel}

  - {id: norvane-intelligence, name: Intelligence, kind: bonus, owner: norvane, place: tokens}
  - {id: calissa-diplomacy, name: Diplomacy, kind: bonus, owner: calissa, place: tokens}
  - {id: union-diplomacy, name: Diplomacy, kind: bonus, owner: union, place: tokens}
  - {id: union-naval, name: Naval, kind: bonus, owner: union, place: tokens}
  - {id: shippers-money-1, name: Money, kind: bonus, owner: shippers, place: tokens}
  - {id: shippers-money-2, name: Money, kind: bonus, owner: shippers, place: tokens}
  - {id: islanders-knowledge, name: Local knowledge, kind: bonus, owner: islanders, place: tokens}
  - {id: divided-council, name: Divided council, kind: standing-modifier, owner: union, place: tokens, traits: {value: -1}}
  - {id: radar-station, name: Radar station on Gannet Rock, kind: project, owner: norvane, place: gannet-rock, traits: {stage: 1, stages: 3}}
  - {id: accord, name: The Tessel Accord, kind: project, owner: union, place: tessel, traits: {stages: 3}}

decks:
  - id: events
    name: Events
    cards:
      - id: near-miss
        name: Near miss
        text: Two patrol boats pass within yards of each other in fog.
        traits: {tracks: {tension: 1}}
      - id: premiums
        name: Premiums double
        text: Underwriters list the strait as a war risk.
        traits: {tracks: {shipping: -1}}
      - id: hunger-strike
        name: Hunger strike
        text: The Petrel's crew refuse their food, and the pictures get out.
        traits: {fact: The Petrel's crew are on hunger strike., tracks: {world-opinion: 1}}
      - id: rescue
        name: Rescue at sea
        text: Tessel boats save the crew of a burning freighter.
        traits: {tracks: {islanders-voice: 1, tension: -1}}
      - id: gas-report
        name: The survey leaks
        text: The gas field is three times the size that anybody thought.
        traits: {fact: The gas field under Gannet Rock is known to be very large., tracks: {tension: 1}}
      - id: back-channel
        name: Back channel
        text: Two retired admirals meet over dinner, and report to the Union.
        traits: {bonuses: [{seat: union, keyword: Diplomacy}]}
      - id: rally
        name: Flags in the square
        text: Crowds in both capitals demand that nobody back down.
        traits: {tracks: {norvane-support: 1, calissa-support: 1, tension: 1}}
      - id: quiet-week
        name: A quiet week
        text: Gales keep everybody in port.

rules:
  turns: 3
  method: weighted                  # or estimative, vote or ruling
  fail_chits: true
  secret_arguments: 1
  event_deck: events
  token_box: tokens
  modifier_tracks: [world-opinion]
  combat:
    hits: 3
    modifiers: {naval: 1, submarine: 2, air: 1, infantry: 0, coastguard: -1}
  triggers:
    - {id: brink, track: tension, at_least: 8, fact: Both navies go to war readiness and shipowners take fright., tracks: {shipping: -2}}
    - {id: war, track: tension, at_least: 10, fact: War breaks out in the strait., ends_game: true}
    - {id: thaw, track: tension, at_most: 2, fact: The warships go home and trade picks up., tracks: {shipping: 2}}
    - {id: shortages, track: shipping, at_most: 3, fact: Fuel is rationed on both shores., tracks: {norvane-support: -1, calissa-support: -1}}
    - {id: heard, track: islanders-voice, at_least: 5, fact: The islanders are given a seat at any talks., bonuses: [{seat: islanders, keyword: Diplomacy}]}
  projects:
    radar-station: {fact: Norvane can watch every ship in the strait., tracks: {norvane-support: 1, tension: 1}}
    accord: {fact: "The Tessel Accord is signed: the gas is shared and the claims are frozen.", tracks: {tension: -3, union-credibility: 2}}
  house:
    bands: {overwhelming_success: 12, major_success: 10, major_failure: 4, overwhelming_failure: 2, major_margin: 30, overwhelming_margin: 60}
    tied_vote: umpire               # or fails
    unanimous_vote_is_major: true
    track_step: 1

secrets:
  injects:
    - {id: mine, name: A drifting mine, fact: A ferry sights a mine in the South Channel. Nobody admits to laying it., tracks: {shipping: -1, tension: 1}}
    - {id: spy-gear, name: What the Petrel carried, fact: Norvane's search finds listening gear aboard the Petrel., tracks: {world-opinion: -1}}
    - {id: aground, name: A tanker runs aground, fact: A tanker avoiding the warships runs aground off Tessel and starts to leak., moves: {tankers: tessel}, tracks: {islanders-voice: 1}}

assumptions:
  - id: bands
    text: >-
      House rule. On 2d6, a modified 10 or 11 is a major success and 12 an overwhelming one; 3 or 4
      is a major failure and 2 an overwhelming one. On d100 the margins are 30 and 60.
  - id: votes
    text: House rule. The umpire breaks a tied vote, and a unanimous vote is a major result.
  - id: aims
    text: >-
      House rule. An argument may state an aim, which a success brings about at once. A track moves
      by one, and a modifier track only on a major success. A success, a major success and an
      overwhelming success earn one, two and three bonuses.
  - id: fail-chits
    text: House rule. A failure that was itself a re-roll earns no fail chit.
  - id: fiction
    text: The setting and every number in it are invented, and model no real dispute.
