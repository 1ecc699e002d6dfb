# `ideas` are stock arguments for the bots, and no part of the published game.
seats:
  - id: israel
    name: Israel
    colour: "#2456a6"
    brief: >-
      You are Israel's cabinet and general staff. Before the war you have one action a turn, and may
      mobilise up to three brigades of one division, or other assets, at 1 support each. In wartime
      you gain one other asset a turn, or three for 1 support, and each division costs 1 support and
      comes a turn later. You will win most fights on the ground, but only ground that you hold
      alone helps you find rockets, and every ruin can be argued against you.
    objectives:
      - text: End the war with more political support than Hizbullah or Lebanon.
        track: israel-support
        above: [hizbullah-support, lebanon-support]
        weight: 3
      - {text: Cut down the rocket fire on the north., track: short-range, at_most: 1}
      - text: "Don't let Lebanon collapse: if it does, you lose too."
        track: lebanon-support
        at_least: 1
    secrets:
      ideas:
        - action: A drone fires on the Hizbullah commander's car
          result: He is killed, and his staff scatter
          kind: military
          when: [hizbullah-target]
          reasons: [He has been followed for days, He has kept to one route]
          against: [He changes cars often]
          aim: assassinate
          keyword: ISR
          backfire: [{track: {track: israel-support, by: -1}}]
        - action: Israel bombs the weapons convoy before it leaves Syria
          result: The delivery never arrives
          kind: military
          when: [weapons-delivery]
          reasons: [There are few roads that it can take, The air force has done this many times]
          against: [The lorries look like any others]
          aim: disrupt-delivery
          keyword: ISR
        - action: Commandos cross the hills to map the bunkers of {zone}
          result: Israel learns where the launchers are
          kind: military
          when: [combat-llamas, border-in-lebanon]
          reasons: [Pack animals let them keep off the roads, There is no moon]
          against: [Every shepherd reports to Hizbullah]
          aim: {bonus: ISR}
          members: {special_operation: true}
          backfire: [{track: {track: israel-support, by: -1}}]
        - action: Israeli guns shell an observation post in {zone}
          result: The public sees a firm answer
          kind: military
          when: [political-pressures, border-in-lebanon]
          reasons: [The post is in plain view, The cabinet is united]
          against: [Such posts are rebuilt in a day]
          aim: {raise: israel-support}
          backfire: [{destruction: {zone: "{zone}"}}]
        - action: Engineers blow up a tunnel that starts in {zone}
          result: Israel learns how the others were dug
          kind: military
          when: [prewar, border-in-lebanon]
          reasons: [Sensors have heard the digging, The work can be done from the Israeli side]
          against: [The rock hides tunnels well]
          aim: {bonus: Engineering}
          keyword: ISR
        - action: Israel puts more drones and listening posts on the northern border
          result: It sees more of Hizbullah's movements
          kind: non-military
          reasons: [The equipment is already bought, The high ground looks deep into Lebanon]
          against: [Hizbullah keeps off the air]
          aim: {bonus: ISR}
        - action: Israel moves more interceptor batteries to the north
          result: Fewer rockets will get through
          kind: non-military
          reasons: [Washington is paying for them, The south is quiet]
          against: [Interceptors are made slowly]
          aim: {raise: missile-defence}
          keyword: ISR
        - action: Israel holds a national shelter drill
          result: The public feels readier
          kind: non-military
          when: [prewar]
          reasons: [Every town has a plan, Nobody doubts the threat]
          against: [A drill frightens as many as it reassures]
          aim: {bonus: Civil defence}
        - action: The prime minister takes evidence of Hizbullah's arsenal to Washington
          result: American backing grows firmer
          kind: non-military
          when: [prewar]
          reasons: [The photographs are convincing, Congress is friendly]
          against: [The White House has other worries]
          aim: {raise: us-support}
        - action: Special forces raid a command post in {zone}
          result: Hizbullah loses a commander, and some of its mystique
          kind: military
          when: [wartime, hizbullah-troops]
          reasons: [Its radios have given it away, The IDF fights well at night]
          against: ["The post is under a house, and guarded"]
          aim: {lower: hizbullah-support}
          keyword: ISR
          backfire: [{destruction: {zone: "{zone}"}}, {track: {track: israel-support, by: -1}}]
        - action: Engineers and bulldozers break into the bunkers of {zone}
          result: The garrison is driven out, and Israelis see progress
          kind: military
          when: [wartime, hizbullah-troops]
          reasons: [They have trained for this ground, Tanks cover them as they work]
          against: [The approaches are mined]
          aim: {raise: israel-support}
          keyword: Engineering
          backfire: [{track: {track: israel-support, by: -1}}]
        - action: The air force strikes rocket stores in {zone}
          result: Hizbullah loses some of its heavier rockets
          kind: military
          when: [wartime, shiite-zone]
          reasons: [The sites were found before the war, Nothing contests the sky]
          against: [The stores are among houses]
          aim: {lower: medium-range}
          keyword: ISR
          backfire: [{destruction: {zone: "{zone}"}}, {track: {track: us-support, by: -1}}]
        - action: Ministers visit the shelters of {zone}, and promise to rebuild
          result: The north stays behind the war
          kind: non-military
          when: [wartime, ruins-in-israel]
          reasons: [People rally when they are attacked, The money is voted at once]
          against: [Rockets are still falling]
          aim: {raise: israel-support}
          keyword: Civil defence
        - action: Israel publishes film of launchers among the houses of {zone}
          result: Many Lebanese blame Hizbullah for the ruins
          kind: non-military
          when: [wartime, ruins-in-lebanon]
          reasons: [The film is hard to dispute, Hizbullah's rivals will repeat it]
          against: [It was Israeli fire that did the damage]
          aim: {lower: hizbullah-support}
          keyword: ISR
        - action: Israel breaks into Hizbullah's television station to list its dead
          result: Its supporters learn what the war is costing
          kind: non-military
          when: [wartime]
          reasons: [Hizbullah has been hiding its losses, Israel's signals units are very good]
          against: [Its supporters honour their dead]
          aim: {lower: hizbullah-support}
        - action: Israel asks Washington to veto the ceasefire resolution
          result: The army gets more time
          kind: non-military
          when: [wartime]
          reasons: [The draft does not disarm Hizbullah]
          against: [America's allies all want it passed, The pictures from Lebanon are dreadful]
          aim: veto
        - action: Israel has broken up Hizbullah's defences in the south
          kind: closing
          when: [military]
          reasons: [The IDF went where it chose, Bunkers and launchers take years to replace]
          against: [Hizbullah is still armed]
        - action: Israel has restored its deterrent and kept its friends
          kind: closing
          when: [non-military]
          reasons: [Nobody in Lebanon wants another round, Washington stood by it]
          against: [The north spent the war in shelters]

  - id: hizbullah
    name: Hizbullah
    colour: "#c9a100"
    brief: >-
      You lead Hizbullah. Before the war you have one action a turn, and may mobilise or upgrade up
      to three militia at 1 support each. From the second wartime turn you gain a militia unit in a
      free Shiite zone, and upgrade one to regulars. Militia move only by your military action. You
      need not beat the IDF: you need to be firing still when Israel tires.
    objectives:
      - text: End the war with more political support than Israel or Lebanon.
        track: hizbullah-support
        above: [israel-support, lebanon-support]
        weight: 3
      - {text: "Keep your rockets, and your hold on the south.", track: short-range, at_least: 2}
      - text: "Don't let Lebanon collapse: if it does, you lose too."
        track: lebanon-support
        at_least: 1
    secrets:
      ideas:
        - action: A sleeper cell shoots the Israeli officer at his hotel
          result: Hizbullah has its revenge
          kind: military
          when: [israeli-target]
          reasons: [He is travelling without guards, The cell has been in place for years]
          against: [European police are watching the cell, He is a trained and wary man]
          aim: assassinate
          keyword: Concealment
          backfire: [{track: {track: hizbullah-support, by: -1}}]
        - action: An agent on a foreign passport bombs an army depot in {zone}
          result: Israelis doubt that their government can protect them
          kind: military
          when: [posing-as-tourist, border-in-israel]
          reasons: [His papers are genuine, He has had weeks to watch the gate]
          against: [Israeli security is thorough, Attacks tend to unite Israelis]
          aim: {lower: israel-support}
          keyword: Concealment
        - action: Hizbullah fires a missile at a patrol in {zone}
          result: Its supporters see that it still fights
          kind: military
          when: [political-pressures, border-in-israel]
          reasons: [The patrol keeps to a timetable, The crew is well hidden]
          against: [The vehicles are well protected, Many Lebanese dread a war]
          aim: {raise: hizbullah-support}
          backfire: [{track: {track: hizbullah-support, by: -1}}]
        - action: Scouts cut the fence and probe the posts of {zone}
          result: Hizbullah learns how Israel responds
          kind: military
          when: [prewar, border-in-israel]
          reasons: [They know the ground from childhood, The scrub is thick]
          against: [The fence is full of sensors]
          aim: {bonus: Intelligence}
          keyword: Concealment
        - action: Hizbullah digs more bunkers under the border villages
          result: The south is harder to take
          kind: non-military
          when: [prewar]
          reasons: [The villagers are willing, Iran has sent engineers]
          against: [Drones watch for fresh spoil]
          aim: {bonus: Fortification}
        - action: Hizbullah brings in guidance kits for its largest rockets
          result: It can threaten central Israel
          kind: non-military
          reasons: [The kits fit in a suitcase, The Syrian border is open to it]
          against: [Israel watches that road closely]
          aim: {raise: long-range}
          keyword: Advanced weapons
        - action: Hizbullah trains anti-tank teams in the Bekaa
          result: Its crews learn to fire in salvoes
          kind: non-military
          when: [prewar]
          reasons: [Its instructors fought in Syria, It has missiles to spare]
          against: [The best men are still abroad]
          aim: {bonus: Anti-tank}
        - action: Missile teams ambush an Israeli column in {zone}
          result: Burning tanks are on every screen
          kind: military
          when: [wartime, israeli-troops]
          reasons: [The valleys leave only one road, The positions were dug years ago]
          against: [Israeli tanks can shoot missiles down]
          aim: {lower: israel-support}
          keyword: Anti-tank
          backfire: [{track: {track: hizbullah-support, by: -1}}]
        - action: Fighters come out of tunnels behind the Israelis in {zone}
          result: A supply column is cut up
          kind: military
          when: [wartime, israeli-troops]
          reasons: [The tunnels have not been found, The IDF is thinly spread]
          against: [Drones see anything that moves]
          keyword: Fortification
        - action: Hizbullah fires a massed salvo at {zone}
          result: The defences are swamped
          kind: military
          when: [wartime, border-in-israel]
          reasons: [Short-range rockets are plentiful, They land within seconds]
          against: [Most of them fall in open fields]
          aim: {destroy: "{zone}"}
          keyword: Advanced weapons
        - action: Hizbullah hands out cash to the homeless of {zone}
          result: Its people stay loyal
          kind: non-military
          when: [wartime, ruins-in-lebanon]
          reasons: [Its charities were there first, Iran is paying]
          against: [People ask who brought this on them, Its offices have been bombed]
          aim: {raise: hizbullah-support}
          keyword: Motivation
        - action: Hizbullah takes foreign reporters round the ruins of {zone}
          result: Washington grows uneasy
          kind: non-military
          when: [wartime, ruins-in-lebanon]
          reasons: [The pictures speak for themselves, The press is already in Beirut]
          against: [Reporters know that they are being led]
          aim: {lower: us-support}
        - action: Hizbullah's leader tells Israelis on television that the rockets will not stop
          result: Israelis begin to doubt the war
          kind: non-military
          when: [wartime]
          reasons: [So far he has done what he said, The north is tired of its shelters]
          against: [Threats harden Israeli opinion, He is speaking from hiding]
          aim: {lower: israel-support}
          keyword: Motivation
        - action: Hizbullah has faced the region's strongest army, and is still standing
          kind: closing
          when: [military]
          reasons: [Its command was never broken, It still has rockets]
          against: [It has lost many of its best men]
        - action: Hizbullah has shown that it alone defends Lebanon
          kind: closing
          when: [non-military]
          reasons: [Its own people have stayed with it, Nobody is going to disarm it]
          against: [Much of Lebanon blames it for the war]

  - id: lebanon
    name: Lebanon
    colour: "#1b7a4b"
    brief: >-
      You are Lebanon's government and its factions. You have one action in the whole prewar game,
      and another when the first Border Clash comes; both must serve the country as a whole. In
      wartime a card tells you each turn which faction you speak for, and what it wants. Each turn
      you may also activate one civilian.
    objectives:
      - text: End the war with more political support than Israel or Hizbullah.
        track: lebanon-support
        above: [israel-support, hizbullah-support]
        weight: 3
      - Serve the faction that you speak for.
      - {text: Get a ceasefire before the country falls apart., track: lebanon-support, at_least: 1}
    secrets:
      ideas:
        - action: The government asks donors to equip its hospitals and rescue services
          result: Lebanon is readier for the worst
          kind: non-military
          when: [prewar]
          reasons: [Every party agrees, Donors like to fund ambulances]
          against: [Earlier aid went astray]
          aim: {bonus: Relief}
        - action: The president gathers all the parties to declare that Lebanon wants no war
          result: The country draws together
          kind: non-military
          when: [prewar]
          reasons: [Everybody remembers the last one, The religious leaders are behind him]
          against: [The state does not decide on war]
          aim: {raise: lebanon-support}
        - action: Lebanon asks France to put a ceasefire resolution to the Security Council
          result: A draft is tabled
          kind: non-military
          when: [wartime]
          reasons: [Every faction wants the fighting stopped, France has old ties to Lebanon]
          against: [Washington wants to give Israel time]
          aim: propose-resolution
        - action: The prime minister pleads with the Security Council to vote
          result: The resolution passes
          kind: non-military
          when: [resolution-proposed]
          reasons: [He offers to send the army south, The refugees are on every front page]
          against: [The draft satisfies neither side]
          aim: pass-resolution
        - action: The cabinet opens every school to the displaced
          result: More people get out of harm's way
          kind: non-military
          when: [national-unity]
          reasons: [The schools are empty, Every community is taking people in]
          against: [The roads are being bombed]
          aim: {evacuate: 2}
          keyword: Relief
        - action: The government sends rescue crews and bread to {zone}
          result: People see that there is still a state
          kind: non-military
          when: [national-unity, ruins-in-lebanon]
          reasons: [The army has lorries, Aid is reaching the port]
          against: [Fuel is running out]
          aim: {raise: lebanon-support}
          keyword: Relief
          backfire: [{track: {track: lebanon-support, by: -1}}]
        - action: Amal calls out its militia in {zone}
          result: They fight beside Hizbullah
          kind: non-military
          when: [amal, shiite-zone]
          reasons: [Their own villages are at stake, The men keep their rifles at home]
          against: [Its leaders would rather mediate]
          aim: {mobilise-amal: "{zone}"}
          backfire: [{track: {track: lebanon-support, by: -1}}]
        - action: The Free Patriotic Movement opens Christian homes to Shiite families
          result: Hizbullah looks like a national cause
          kind: non-military
          when: [free-patriotic-movement]
          reasons: [The two parties are allies, The churches approve]
          against: [Its voters fear that the bombs will follow]
          aim: {raise: hizbullah-support}
        - action: The Future Movement blames Hizbullah for a war that nobody voted for
          result: Sunni opinion turns against it
          kind: non-military
          when: [future-movement]
          reasons: [Saudi-owned channels carry the message, The tourist season is ruined]
          against: [It sounds like taking Israel's side]
          aim: {lower: hizbullah-support}
          effects: [{track: {track: lebanon-support, by: -1}}]
        - action: The Lebanese Forces keep Hizbullah's launchers out of Christian towns
          result: Hizbullah looks like one sect's army
          kind: non-military
          when: [lebanese-forces]
          reasons: [The townspeople are with them, They control the roads]
          against: [It risks a fight among Lebanese]
          aim: {lower: hizbullah-support}
          effects: [{track: {track: lebanon-support, by: -1}}]
        - action: The Phalange demands in parliament that only the state bear arms
          result: Hizbullah is put on the defensive
          kind: non-military
          when: [phalange]
          reasons: [UN resolutions say the same, Many say so in private]
          against: [This is a poor week to say it]
          aim: {lower: hizbullah-support}
          backfire: [{track: {track: lebanon-support, by: -1}}]
        - action: Druze leaders tour the Gulf to plead for the Chouf and for a truce
          result: Arab governments take Lebanon's part
          kind: non-military
          when: [progressive-socialists]
          reasons: [They are on terms with everybody, The Chouf is full of refugees]
          against: [The Gulf would like to see Hizbullah beaten]
          aim: {raise: arab-support}
        - action: Lebanon has come through without a civil war
          kind: closing
          when: [overall]
          reasons: [The state and its army held together, The world has promised to rebuild it]
          against: [It had no say in how the war began]

  - id: fog
    name: Fog and friction
    colour: "#6b6b6b"
    optional: true
    brief: >-
      You are accident, weather, rumour and the result that nobody intended. At the end of each turn
      you may argue for one thing that goes wrong. You can't win, so be plausible and even-handed.
    objectives:
      - Test whichever plan looks too easy.
    secrets:
      ideas:
        - action: A leaked report says that Israel's reserves are badly trained
          result: The government is embarrassed
          kind: non-military
          when: [prewar]
          reasons: [The auditor's findings are real, The opposition has a copy]
          against: [The censor can hold it back]
          aim: {lower: israel-support}
        - action: An arms store blows up by accident in {zone}
          result: The neighbours are furious
          kind: non-military
          when: [prewar, shiite-zone]
          reasons: [The rockets are old, They are kept among houses]
          against: [Hizbullah seals off the street]
          aim: {lower: hizbullah-support}
        - action: The water fails in {zone}, and sickness spreads
          result: The state is blamed
          kind: non-military
          when: [wartime, ruins-in-lebanon]
          reasons: [The pumps have no power, The shelters are overcrowded]
          against: [Aid agencies are trucking water in]
          aim: {lower: lebanon-support}
        - action: Israeli units fire on each other in the dark in {zone}
          result: The public asks who is in charge
          kind: non-military
          when: [wartime, israeli-troops]
          reasons: [Their maps disagree, The men have not slept]
          against: [The IDF tracks its units closely]
          aim: {lower: israel-support}
