# `ideas` are stock arguments for the bots. People make their own.
seats:
  - id: norvane
    name: Norvane
    colour: "#2456a6"
    brief: >-
      You govern the stronger state, and face an election in the spring. You did not order the
      seizure of the Petrel: a local commander did, and the public loves him for it. Work on a radar
      station on Gannet Rock has begun. Your economy would not survive a closed strait for long.
    objectives:
      - text: "Finish the radar station, or win some other lasting hold on Gannet Rock."
        fact: Norvane can watch every ship
        weight: 3
      - {text: Keep your support at home at 6 or more., track: norvane-support, at_least: 6}
      - {text: Avoid a war., track: tension, at_most: 9}
    secrets:
      ideas:
        - action: Norvane lands engineers and a crane on Gannet Rock
          result: The radar station takes shape
          reasons: [The coastguard already holds the landing place, The parts are waiting in Kaldhavn]
          against: [The swell allows a landing on one day in three, Calissa is watching for just this]
          aim: {advance-project: radar-station}
          effects: [{track: {track: tension, by: 1}}]
        - action: Norvane flies the radar's aerials out by night
          result: The work goes on before anybody can object
          reasons: [Cape Orn is twenty minutes away, Calissa has no radar that covers the Rock]
          against: [Tessel's fishermen see everything that moves]
          aim: {advance-project: radar-station}
          keyword: Intelligence
        - action: Norvane puts the Petrel's captain on trial
          result: Voters rally to a firm government
          reasons: [The seizure is popular, The ship's own log puts her inside the claimed line]
          against: [A show trial will look like bullying abroad]
          aim: {raise: norvane-support}
          effects: [{track: {track: tension, by: 1}}]
          backfire: [{track: {track: world-opinion, by: 1}}]
        - action: Norvane sends the Petrel's crew home, and keeps the ship
          result: The heat goes out of the affair
          reasons: [It costs nothing that matters, Calissa has asked for exactly this]
          against: [The opposition will call it a surrender]
          aim: {lower: tension}
          backfire: [{track: {track: norvane-support, by: -1}}]
        - kind: closing
          action: Norvane holds Gannet Rock, and its government still stands
          reasons: [Its flag flies on the Rock, Nobody has made it give up its claim]
          against: [It has frightened every neighbour that it has]

  - id: calissa
    name: Calissa
    colour: "#b3261e"
    brief: >-
      You govern the smaller state, deep in debt and counting on the gas. The law is probably on your
      side. The Petrel carried listening gear as well as survey gear, and you hope that Norvane has
      not found it. Nobody else knows that your one submarine is at sea.
    objectives:
      - text: Get the Petrel and her crew back.
        piece: petrel
        at: [porto-lume, salt-coast]
        weight: 2
      - text: Stop the radar station from being finished.
        fact: Norvane can watch every ship
        avoid: true
      - {text: Win a share of the gas., fact: the gas is shared, weight: 2}
    secrets:
      ideas:
        - action: Calissa asks the maritime court to order the Petrel's release
          result: Norvane lets the ship sail
          reasons: [The court hears such cases within days, Norvane has signed the convention]
          against: [The court has no way to enforce its orders]
          aim: {move: {pieces: [petrel], to: porto-lume}}
          keyword: Diplomacy
          effects: [{change: {piece: petrel, status: released}}, {track: {track: calissa-support, by: 1}}]
        - action: Calissa's coastguard turns back the barges bound for Gannet Rock
          result: Work on the radar station stops
          reasons: [The barges are slow and unarmed, Cutters are less provocative than warships]
          against: [Norvane's frigates are an hour away, The barges sail with an escort]
          aim: {set-back-project: radar-station}
          effects: [{move: {piece: calissa-cutters, to: gannet-rock}}, {track: {track: tension, by: 1}}]
          backfire: [{hit: calissa-cutters}, {track: {track: tension, by: 2}}]
        - action: Calissa flies the crew's families round the world's television studios
          result: Opinion abroad swings behind Calissa
          reasons: [The families are sympathetic and angry, It is a small country against a large one]
          against: [The world has other crises to watch]
          aim: {raise: world-opinion}
        - action: Calissa's divers cut the power cable to Gannet Rock
          result: The radar station goes dark
          reasons: [The cable's route is on the charts, Anchors cut cables all the time]
          against: [The tides round the Rock are fierce]
          aim: {set-back-project: radar-station}
          members: {secret_until: Norvane next sends work parties to the Rock}
          effects: [{track: {track: tension, by: 1}}]
        - kind: closing
          action: Calissa has kept its claim alive against a stronger neighbour
          reasons: [It has given up nothing in law, The dispute is now everybody's business]
          against: [It has yet to sell any gas]

  - id: union
    name: Maritime Union
    colour: "#5b3e96"
    brief: >-
      You speak for a league of trading states with one good squadron and twelve foreign ministers.
      Until they agree, everything that you try is at −1. Your draft settlement, the Tessel Accord,
      needs three successful arguments, and anybody may make them.
    objectives:
      - {text: Keep Tension below 8., track: tension, at_most: 7}
      - text: "Get the Tessel Accord signed, or at least well under way."
        fact: The Tessel Accord is signed
        weight: 2
      - {text: End with your credibility higher than it began., track: union-credibility, at_least: 6}
    secrets:
      ideas:
        - action: The Union calls its ministers to an emergency summit
          result: They agree on one line
          reasons: [Every member's fuel comes through the strait, Nobody wants the blame for a war]
          against: [Two members sell arms to Norvane]
          aim: {remove-modifier: divided-council}
          keyword: Diplomacy
        - action: The Union's envoy shuttles between the two capitals with a draft accord
          result: Both agree to talk on Tessel
          reasons: [Neither can drill while the dispute lasts, The draft leaves sovereignty aside]
          against: [Neither government can be seen to move first, The Petrel is unfinished business]
          aim: {advance-project: accord}
          keyword: Diplomacy
          effects: [{track: {track: tension, by: -1}}]
        - action: The Union's squadron starts to patrol the South Channel
          result: Merchant ships follow it through
          reasons: [The right of passage is not in dispute, Neither side will fire on the Union]
          against: [More warships mean more chances of an accident]
          aim: {move: {pieces: [union-squadron], to: south-channel}}
          keyword: Naval
          effects: [{track: {track: shipping, by: 1}}, {track: {track: union-credibility, by: 1}}]
          backfire: [{track: {track: union-credibility, by: -1}}]
        - kind: closing
          action: The Union has shown that it can act when trade is at stake
          reasons: [Both sides now take its calls, Its draft is the only plan on the table]
          against: [It was slow to move]

  - id: shippers
    name: Shipowners' League
    colour: "#8a5a00"
    brief: >-
      You own the tankers, and insure most of the rest. You have money and the ear of every trade
      minister, but no guns. You don't care who owns the Rock. Some of your members would like the
      contract to carry its gas.
    objectives:
      - {text: End with Shipping at 6 or more., track: shipping, at_least: 6}
      - text: Get somebody else to pay for protecting your ships.
        piece: union-squadron
        at: [north-channel, south-channel]
      - {text: Stay on terms with both governments., track: tension, at_most: 4}
    secrets:
      ideas:
        - action: The League sets up its own war-risk fund
          result: Owners keep sailing
          reasons: [Its members have had three rich years, No merchant ship has been touched]
          against: [One lost tanker would empty the fund]
          aim: {raise: shipping}
          keyword: Money
          backfire: [{track: {track: shipping, by: -1}}]
        - action: The League warns both governments that it will boycott whoever fires first
          result: Both rein in their captains
          reasons: [Both import all their fuel, The League has done it before]
          against: [Owners outside the League would take the trade, Neither government likes to be threatened]
          aim: {lower: tension}
        - action: The League offers to finance a jointly owned gas terminal
          result: A settlement starts to look profitable
          reasons: [Neither state can borrow that much alone, It gives both leaders something to announce]
          against: [The shares would have to be agreed first]
          aim: {advance-project: accord}
          keyword: Money
        - kind: closing
          action: The League has kept its ships moving and made no enemies
          reasons: [Both ports still welcome it, It has not paid for a single warship]
          against: [Its costs will stay high for years]

  - id: islanders
    name: Tessel Council
    colour: "#1b7a4b"
    brief: >-
      You are the council of nine thousand people who have fished round Gannet Rock for centuries.
      Both states tax you, and neither asks what you think. You know every reef, and you have two
      hundred boats. Drilling may ruin the fishing, or make you rich.
    objectives:
      - text: "Raise your voice to 5, which wins you a seat at any talks."
        track: islanders-voice
        at_least: 5
        weight: 3
      - {text: Keep the fishing grounds open., track: tension, at_most: 7}
      - {text: Keep soldiers off Tessel., piece: norvane-marines, at: [tessel], avoid: true}
    secrets:
      ideas:
        - action: The islanders ring Gannet Rock with their fishing boats
          result: The world learns that somebody lives here
          reasons: [They can go where warships can't, Reporters are already on Tessel]
          against: [Every day at anchor is a day's catch lost]
          aim: {raise: islanders-voice}
          keyword: Local knowledge
          effects: [{move: {piece: fishing-fleet, to: gannet-rock}}]
          backfire: [{track: {track: tension, by: 1}}]
        - action: The islanders hold a referendum on who may drill
          result: Neither capital can ignore the answer
          reasons: [The council keeps the electoral roll, Feeling on the islands is all one way]
          against: [Neither state will recognise the vote]
          aim: {raise: islanders-voice}
        - action: The islanders offer their town hall for talks
          result: The delegations meet on neutral ground
          reasons: [Neither side will go to the other's capital, The islanders have kin on both shores]
          against: [Meeting there suggests that Tessel is a party]
          aim: {advance-project: accord}
          effects: [{track: {track: islanders-voice, by: 1}}]
        - kind: closing
          action: The islanders can no longer be left out
          reasons: [The world now knows their name, Their boats are still fishing]
          against: [Nothing that they have been promised is in writing]
