name: The raid on South Beirut
summary: >-
  A scripted game, with its dice and cards entered as if at a table. Israel is ahead until the second
  turn of the war, when an air raid with five chances in six rolls double one.
dice: table

steps:
  - umpire: {start: true}

  # Prewar turn 1. Israel stops a delivery, and Hizbullah digs.
  - umpire: {draw: weapons-delivery.1}
  - israel:
      prewar-action:
        military:
          action: Aircraft destroy the weapons convoy before it leaves Syria
          result: The missiles never reach Lebanon
          reasons: [Only two roads will take the lorries, We have followed them since Damascus]
          bonuses: [isr-1]
          aim: disrupt-delivery
  - hizbullah: {speak-against: The lorries travel at night among civilian traffic}
  - umpire: {weigh: {}}
  - umpire: {throw: true}
  - israel: {roll: [4, 2]}
  - umpire: {results: {narration: Damascus reports an accident at a fuel depot.}}
  - hizbullah:
      prewar-action:
        non-military:
          action: We dig a second line of bunkers behind the border villages
          result: The south can be held under bombardment
          reasons: [The villagers are with us, Our engineers have done it before]
          aim: {bonus: Fortification}
  - israel: {speak-against: Our drones look for fresh spoil every day}
  - umpire: {weigh: {}}
  - umpire: {throw: true}
  - hizbullah: {roll: [3, 4]}
  - umpire: {results: {}}
  - lebanon: {argue-once: null}

  # Prewar turn 2. An assassination, and a secret.
  - umpire: {draw: hizbullah-target}
  - israel:
      prewar-action:
        military:
          action: A drone kills Hizbullah's southern commander on the road to Baalbek
          result: Its command is thrown into confusion
          reasons: [We know his car and his habits, The road is empty before dawn]
          where: baalbek
          aim: assassinate
  - hizbullah: {speak-against: He changes cars on every journey}
  - umpire: {weigh: {}}
  - umpire: {throw: true}
  - israel: {roll: [5, 3]}
  - umpire: {results: {narration: Israel neither confirms nor denies it. The funeral is enormous.}}
  - hizbullah:
      prewar-action:
        military:
          action: Hidden missile teams ambush the leading tanks at Bint Jbeil
          result: The advance begins with burning tanks
          reasons: [Armour has only one way up the valley, The teams have rehearsed it for months]
          where: bint-jbeil
          secret_until: Israeli armour enters Bint Jbeil
  - lebanon: {argue-once: null}

  # Prewar turn 3. The first Border Clash. War would be free, but both sides hold back.
  - umpire: {draw: border-clash.1}
  - israel:
      prewar-action:
        non-military:
          action: We rush two more interceptor batteries to the north
          result: Fewer rockets will get through
          reasons: [The clash has loosened the budget, The crews are already trained]
          aim: {raise: missile-defence}
  - hizbullah: {speak-against: Interceptors take months to build}
  - umpire: {weigh: {}}
  - umpire: {throw: true}
  - israel: {roll: [4, 4]}
  - hizbullah:
      prewar-action:
        military:
          action: A raiding party crosses the fence to seize a patrol
          result: Our commander is avenged
          reasons: [The patrols keep to a timetable, The scrub hides the approach]
          where: safed
          aim: {raise: hizbullah-support}
  - israel: {speak-against: The whole border has been on alert since the clash}
  - umpire: {weigh: {}}
  - umpire: {throw: true}
  - hizbullah: {roll: [2, 4]}
  - lebanon:
      argue-after-clash:
        action: The president brings every party together to declare that Lebanon wants no war
        result: The country draws together
        reasons: [Everybody remembers the last one, The religious leaders stand beside him]
        aim: {raise: lebanon-support}
  - umpire: {weigh: {method: unopposed}}
  - umpire: {results: {}}
  - lebanon:
      argue-once:
        action: The prime minister tours Paris and Brussels to ask for protection
        result: Europe takes up Lebanon's cause
        reasons: [Europe has soldiers in UNIFIL, It dreads another wave of refugees]
        aim: {raise: international-support}
  - israel: {speak-against: A government that can't control its own border can promise nothing}
  - umpire: {weigh: {}}
  - umpire: {throw: true}
  - lebanon: {roll: [6, 3]}
  - umpire: {results: {}}

  # Prewar turn 4. The public wants an answer to the raid, and gets a war.
  - umpire: {draw: political-pressures}
  - israel: {prewar-action: start-war}

  # War turn 1. Israel crosses the border, and drives into the ambush.
  - israel:
      reinforce-israel:
        units: [{pieces: [air-2], to: haifa}]
        divisions: [division-91]
  - israel:
      move:
        orders:
          - {pieces: [armour-2, mechanised-1], to: bint-jbeil}
          - {pieces: [armour-1], to: naqoura}
        air_support: [{pieces: [air-1], to: bint-jbeil}]
  - umpire: {reveal: hizbullah}
  - hizbullah: {spend-bonus: {bonus: concealment-1}}
  - israel: {speak-against: Our tanks carry active protection}
  - umpire: {weigh: {}}
  - umpire: {throw: true}
  - hizbullah: {roll: [3, 3]}
  - umpire: {results: {effects: [{hit: armour-1}]}}
  - israel: {note: That brigade is in Naqoura. It never went near the ambush.}
  - umpire: {retract: {steps: 2, reason: I put the hit on the wrong brigade.}}
  - umpire:
      results:
        narration: Three tanks burn at the head of the valley, and the column pushes past them.
        effects: [{hit: armour-2}]
  - israel:
      military-action:
        military:
          action: The air force destroys the medium-range launchers in their sheds
          result: Haifa is much safer
          reasons: [We have been mapping them for years, They are too big to move quickly]
          where: nabatieh
          aircraft: [air-2]
          aim: {lower: medium-range}
  - hizbullah: {speak-against: Some of those sheds hold decoys}
  - umpire: {weigh: {for_1: 2, why: This is the strike that Israel has planned longest.}}
  - umpire: {throw: true}
  - israel: {roll: [5, 4]}
  - umpire: {results: {narration: It is over in forty minutes.}}
  - israel: {attack: {zone: bint-jbeil}}
  - israel: {combat-bonuses: null}
  - hizbullah: {combat-bonuses: null}
  - israel: {roll: [4, 2]}
  - hizbullah: {roll: 5}
  - israel: {second-round: true}
  - israel: {combat-bonuses: null}
  - hizbullah: {combat-bonuses: null}
  - israel: {roll: [3, 5]}
  - hizbullah: {roll: 3}
  - israel: {attack: {zone: naqoura}}
  - israel: {combat-bonuses: null}
  - hizbullah: {combat-bonuses: null}
  - israel: {roll: 4}
  - hizbullah: {roll: 2}
  - israel: {air-strike: null}
  - israel: {roll: 4}
  - hizbullah:
      military-action:
        move: {orders: [{pieces: [hizbullah-5], to: nabatieh}]}
  - hizbullah: {attack: null}
  - hizbullah: {rocket-fire: {zone: haifa}}
  - hizbullah: {roll: [5, 3]}
  - israel: {civilians: {flee: kiryat-shmona}}
  - israel:
      argue:
        action: The cabinet shows the country the wrecked launchers
        result: The public rallies behind the war
        reasons: [We were attacked first, Not one rocket has done harm in Haifa]
        aim: {raise: israel-support}
  - hizbullah: {speak-against: The country has also seen its tanks burning}
  - umpire: {weigh: {}}
  - umpire: {throw: true}
  - israel: {roll: [6, 4]}
  - umpire:
      results:
        narration: Even the opposition votes with the government.
        effects: [{track: {track: israel-support, by: 1}}]
  - hizbullah:
      argue:
        action: Our television station proclaims a victory at Bint Jbeil
        result: Lebanon rallies to the resistance
        reasons: [We filmed the ambush]
        aim: {raise: hizbullah-support}
  - israel: {speak-against: Our flag is flying over the town}
  - umpire: {weigh: {}}
  - umpire: {throw: true}
  - hizbullah: {roll: [2, 3]}
  - umpire: {draw: future-movement.1}
  - lebanon: {civilians: {flee: bint-jbeil}}
  - lebanon:
      faction-action:
        non-military:
          action: The Future Movement blames Hizbullah for a war that nobody voted for
          result: Sunni and Christian opinion turns against it
          reasons: [Its raid began all this, The summer's tourists have fled]
          aim: {lower: hizbullah-support}
  - hizbullah: {speak-against: Nobody likes a critic while the enemy is on our soil}
  - umpire: {weigh: {}}
  - umpire: {throw: true}
  - lebanon: {roll: [5, 5]}
  - umpire:
      results:
        narration: Some of Hizbullah's own allies are silent.
        effects: [{track: {track: hizbullah-support, by: -1}}]

  # War turn 2. Israel leads by 7 to 6, and tries to finish the war with one blow.
  - umpire: {draw: funeral}
  - israel:
      reinforce-israel:
        deploy:
          - {pieces: [armour-91, mechanised-91, artillery-91], to: kiryat-shmona}
          - {pieces: [infantry-91-a, infantry-91-b], to: nahariya}
        units: [{pieces: [helicopter-1], to: safed}]
  - israel:
      move:
        orders:
          - {pieces: [armour-3, armour-91], to: marjayoun}
          - {pieces: [infantry-91-a], to: naqoura}
        air_support: [{pieces: [helicopter-1], to: marjayoun}]
  - israel:
      military-action:
        military:
          action: Every strike aircraft attacks the command bunker under South Beirut
          result: Hizbullah loses its leaders, and its will to go on
          reasons: [An agent has told us when the council meets, Our bombs can reach that deep]
          where: south-beirut
          aircraft: [air-1, air-2]
          bonuses: [isr-2]
          aim: {lower: hizbullah-support}
  - lebanon: {speak-against: There are blocks of flats on top of it}
  - umpire: {weigh: {private: A success would leave Hizbullah no way back.}}
  - umpire: {throw: true}
  - israel: {roll: [1, 1]}
  - umpire:
      results:
        narration: >-
          The council had met elsewhere. Two blocks of flats fall, and by morning the pictures are
          in every capital.
        effects:
          - track: {track: israel-support, by: -2}
          - track: {track: hizbullah-support, by: 1}
          - track: {track: us-support, by: -1}
  - lebanon: {note: The press corps is two miles away. It would not wait for anybody's turn.}
  - umpire:
      ruling:
        reason: The rules never move the media, but they would be there within the hour.
        text: The world's cameras stay in South Beirut for the rest of the war.
        effects: [{move: {piece: media, to: south-beirut}}]
  - israel: {attack: {zone: naqoura}}
  - hizbullah: {combat-bonuses: null}
  - israel: {roll: [3, 4]}
  - hizbullah: {roll: 4}
  - israel: {attack: {zone: marjayoun}}
  - hizbullah: {combat-bonuses: null}
  - israel: {roll: [1, 2]}
  - hizbullah: {roll: 6}
  - israel: {second-round: true}
  - hizbullah: {combat-bonuses: null}
  - israel: {roll: [4, 3]}
  - hizbullah: {roll: 2}
  - israel: {roll: 2}
  - hizbullah: {reinforce-hizbullah: {militia: tyre, upgrade: hizbullah-5}}
  - hizbullah: {move: {orders: [{pieces: [hizbullah-5], to: marjayoun}]}}
  - hizbullah: {military-action: pass}
  - hizbullah: {attack: {zone: marjayoun}}
  - hizbullah: {combat-bonuses: null}
  - hizbullah: {roll: [3, 6]}
  - israel: {roll: [2, 2]}
  - israel: {retreat: kiryat-shmona}
  - hizbullah: {rocket-fire: {zone: nahariya}}
  - hizbullah: {roll: 4}
  - israel: {civilians: {move: {pieces: [refugees-1], to: safed}}}
  - israel:
      argue:
        action: We publish the plans of the bunker
        result: The blame falls on those who built it under people's homes
        reasons: [The plans are real]
        aim: {lower: hizbullah-support}
  - hizbullah: {speak-against: Nobody is looking at plans this week}
  - umpire: {weigh: {}}
  - umpire: {throw: true}
  - israel: {roll: [3, 2]}
  - hizbullah:
      argue:
        action: We bury the dead of South Beirut together, before the world's cameras
        result: Israelis begin to ask what the war is for
        reasons: [The press is already there, Israel has no victory to set beside it]
        narrative: true
        aim: {lower: israel-support}
  - israel: {narrative-vote: false}
  - lebanon: {narrative-vote: true}
  - israel: {speak-against: People in shelters have little pity to spare}
  - umpire: {weigh: {}}
  - umpire: {throw: true}
  - hizbullah: {roll: [2, 3]}
  - umpire: {results: {}}
  - umpire: {draw: national-unity.1}
  - lebanon: {civilians: {flee: south-beirut}}
  - lebanon:
      faction-action:
        non-military:
          action: France puts our ceasefire resolution to the Security Council
          result: The Council takes it up
          reasons: [The raid has shocked its members, Paris gave us its word]
          aim: propose-resolution
  - israel: {speak-against: The draft says nothing of Hizbullah's arms}
  - umpire: {weigh: {}}
  - umpire: {throw: true}
  - lebanon: {roll: [4, 3]}
  - umpire: {results: {}}

  # War turn 3. Israel takes the ground that it came for, and loses in New York.
  - umpire: {draw: blue-helmet}
  - israel: {reinforce-israel: {units: [{pieces: [air-3], to: haifa}]}}
  - israel:
      move:
        orders: [{pieces: [armour-3, mechanised-91], to: marjayoun}]
        air_support: [{pieces: [helicopter-1], to: marjayoun}]
  - israel: {military-action: pass}
  - israel: {attack: {zone: marjayoun}}
  - hizbullah: {combat-bonuses: null}
  - israel: {roll: [5, 4, 2]}
  - hizbullah: {roll: 3}
  - israel: {second-round: true}
  - hizbullah: {combat-bonuses: null}
  - israel: {roll: [2, 6, 3]}
  - hizbullah: {roll: 5}
  - israel: {air-strike: null}
  - israel: {roll: 5}
  - hizbullah: {reinforce-hizbullah: {militia: nabatieh, upgrade: hizbullah-7}}
  - hizbullah: {move: {}}
  - hizbullah: {military-action: pass}
  - hizbullah: {rocket-fire: {zone: haifa}}
  - hizbullah: {roll: 1}
  - israel: {civilians: null}
  - israel:
      argue:
        action: We ask Washington for its veto
        result: The army gets another fortnight
        reasons: [America has never refused us one]
        aim: veto
  - lebanon: {speak-against: Its own allies wrote the draft}
  - hizbullah: {speak-against: American viewers have seen South Beirut too}
  - umpire: {weigh: {}}
  - umpire: {throw: true}
  - israel: {roll: [4, 2]}
  - hizbullah: {argue: null}
  - umpire: {draw: progressive-socialists}
  - lebanon: {civilians: null}
  - lebanon:
      faction-action:
        non-military:
          action: The Druze leader wins every party's consent to sending the army south
          result: The Security Council passes the resolution
          reasons: [He is trusted a little by both camps, Washington will not stand in the way]
          aim: pass-resolution
  - israel: {speak-against: That army has never stood up to Hizbullah}
  - umpire: {weigh: {method: estimative, why: The room knows New York better than I do.}}
  - israel: {estimate: 50%}
  - hizbullah: {estimate: 70%}
  - lebanon: {estimate: 90%}
  - umpire: {throw: true}
  - lebanon: {roll: 58}
  - umpire: {results: {}}

  # War turn 4. One more advance costs Israel a point, and then it takes the ceasefire.
  - umpire: {draw: reservist}
  - israel: {reinforce-israel: {}}
  - israel: {move: {}}
  - israel:
      military-action:
        move: {orders: [{pieces: [armour-2, mechanised-1], to: nabatieh}]}
  - hizbullah: {offer-ceasefire: true}
  - israel: {ceasefire: true}

  # Who won?
  - israel:
      argue-victory:
        action: We hold the border, and the rockets have all but stopped
        reasons: [We won nearly every battle, The medium-range launchers are gone]
  - hizbullah: {speak-against: We were still firing on the last day}
  - umpire: {weigh: {}}
  - umpire: {throw: true}
  - israel: {roll: [5, 4]}
  - israel:
      argue-victory:
        action: Hizbullah will not dare to try again for years
        reasons: [The Lebanese army is coming south]
  - lebanon: {speak-against: Israel has fewer friends than it had a month ago}
  - umpire: {weigh: {}}
  - umpire: {throw: true}
  - israel: {roll: [3, 3]}
  - hizbullah:
      argue-victory:
        action: We fought the strongest army in the region to a standstill
        reasons: [We threw its tanks out of Marjayoun]
  - israel: {speak-against: We came back the next day and stayed}
  - umpire: {weigh: {against_1: 2, why: The map is plain.}}
  - umpire: {throw: true}
  - hizbullah: {roll: [2, 3]}
  - hizbullah:
      argue-victory:
        action: We had only to survive, and we have
        reasons: [Our leaders are alive, Nobody in Lebanon now speaks of disarming us]
  - lebanon: {speak-against: The south is under occupation}
  - umpire: {weigh: {}}
  - umpire: {throw: true}
  - hizbullah: {roll: [6, 3]}
  - lebanon:
      argue-victory:
        action: The state ended a war that it did not begin
        reasons: [The resolution was ours, The parties held together]
  - hizbullah: {speak-against: It could not defend one village}
  - umpire: {weigh: {}}
  - umpire: {throw: true}
  - lebanon: {roll: [4, 3]}
