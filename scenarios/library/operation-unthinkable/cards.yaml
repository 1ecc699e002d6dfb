# The rules go by a card's traits. Its text is for the players, so change the two together.
decks:
  - id: western-history
    name: Western Alternate History
    cards:
      - id: radio-campaign
        name: Broadcasts to the east
        text: >-
          Costs 1. Soviet soldiers hear what peace could be like. The enemy loses an effect die of
          Political Will.
        traits: {cost: 1, effect: {enemy_will_dice: 1}}
      - id: war-bonds
        name: One more war loan
        text: Costs 1. Film stars tour the factories again. Restore 2 Political Will.
        traits: {cost: 1, effect: {will: 2}}
      - id: truck-express
        name: Truck express
        text: Costs 1. Every lorry runs day and night. Gain 4 supply.
        traits: {cost: 1, effect: {supply: 4}}
      - id: photo-reconnaissance
        name: High-altitude reconnaissance
        text: Costs 1. Cameras find the gaps in the line. Add 2 to your carried bid.
        traits: {cost: 1, effect: {bid: 2}}
      - id: free-poles
        name: Polish corps moves north
        text: Costs 1. The exiles in Italy march for home. Gain 3 British replacements.
        traits: {cost: 1, nation: uk, effect: {replacements: 3}}
      - id: railway-sabotage
        name: Polish underground
        text: >-
          Costs 1. Trains leave the rails east of Warsaw. The enemy loses an effect die of supply.
        traits: {cost: 1, effect: {enemy_supply_dice: 1}}
      - id: norway-front
        name: Front in Norway
        text: >-
          Costs 3. A push through Finnmark draws off Soviet reserves. The enemy loses an effect die
          of troops. Add 2 to your carried bid.
        traits: {cost: 3, effect: {enemy_troops_dice: 1, bid: 2}}
      - id: greek-front
        name: Front in Greece
        text: >-
          Costs 3. British columns probe the Bulgarian border. The enemy loses an effect die of
          troops. The enemy loses an effect die of supply.
        traits: {cost: 3, effect: {enemy_troops_dice: 1, enemy_supply_dice: 1}}
      - id: shooting-stars
        name: P-80 jets
        text: >-
          Costs 3. The first squadrons are rushed over the Atlantic. Gain 1 air power. The enemy
          loses 1 air power.
        traits: {cost: 3, effect: {air: 1, enemy_air: 1}}
      - id: centurions
        name: Centurion tanks
        text: Costs 3. The prototypes go straight into production. Roll 1 more die in every battle.
        traits: {cost: 3, effect: {dice_each_turn: 1}}
      - id: commonwealth-volunteers
        name: Commonwealth volunteers
        text: >-
          Costs 3. The dominions agree to one more effort. Gain 3 British replacements. British
          replacements go back to their first price.
        traits: {cost: 3, nation: uk, effect: {replacements: 3, fresh_manpower: true}}
      - id: demobilisation-halted
        name: Demobilisation halted
        text: Costs 3. The troopships turn round. Gain 6 American replacements.
        traits: {cost: 3, nation: usa, effect: {replacements: 6}}
      - id: baku-raid
        name: Raid on Baku
        text: >-
          Costs 3. Bombers from Iraq set the oilfields alight. The enemy loses 3 effect dice of
          supply.
        traits: {cost: 3, effect: {enemy_supply_dice: 3}}
      - id: superfortresses
        name: B-29s from the Pacific
        text: >-
          Costs 6. The biggest bombers move to England. Gain 3 air power. The enemy loses 2 effect
          dice of supply.
        traits: {cost: 6, effect: {air: 3, enemy_supply_dice: 2}}
      - id: pacific-divisions
        name: Divisions from the Pacific
        text: >-
          Costs 6. Japan is left to the blockade. Gain 6 American replacements. Your baseline supply
          rises by 3.
        traits: {cost: 6, nation: usa, effect: {replacements: 6, supply_each_turn: 3}}
      - id: turkey-joins
        name: Turkey opens the Straits
        text: >-
          Costs 6. A fleet enters the Black Sea. The enemy loses 2 effect dice of troops. The enemy
          loses an effect die of Political Will.
        traits: {cost: 6, effect: {enemy_troops_dice: 2, enemy_will_dice: 1}}
      - id: german-divisions
        name: German divisions rearmed
        text: Costs 6. Prisoners are handed back their rifles. Roll 3 more dice in every battle.
        traits: {cost: 6, effect: {dice_each_turn: 3}}
      - id: baltic-landing
        name: Landing in the Baltic
        text: >-
          Costs 6. Marines come ashore behind the front. Roll 10 more dice in this turn's battle.
        traits: {cost: 6, effect: {dice_this_turn: 10}}
      - id: atomic-bomb
        name: Atomic bomb
        text: >-
          Costs 10. The weapon meant for Japan is used in Europe. The enemy loses 2 effect dice of
          troops. The enemy loses 4 effect dice of Political Will.
        traits: {cost: 10, effect: {enemy_troops_dice: 2, enemy_will_dice: 4}}
      - id: second-atomic-bomb
        name: Second atomic bomb
        text: >-
          Costs 6. It falls on a great railway junction. The enemy loses 5 effect dice of supply.
          The enemy loses 2 effect dice of Political Will. Needs “Atomic bomb” played first.
        traits: {cost: 6, needs: atomic-bomb, effect: {enemy_supply_dice: 5, enemy_will_dice: 2}}
      - id: ukraine-rises
        name: Ukraine rises
        text: >-
          Costs 10. Airdrops turn a partisan war into a revolt. The enemy loses 3 effect dice of
          troops. The enemy loses 3 effect dice of supply. The enemy loses an effect die of
          Political Will.
        traits: {cost: 10, effect: {enemy_troops_dice: 3, enemy_supply_dice: 3, enemy_will_dice: 1}}
      - id: western-german-jets
        name: Captured German jets
        text: >-
          Costs 3. Me 262s fly again in new markings. Gain 2 air power. In both decks, for the first
          to pay.
        traits: {cost: 3, shared: german-jets, effect: {air: 2}}
      - id: western-german-tanks
        name: Captured German tanks
        text: >-
          Costs 1. Workshops patch up abandoned Panthers. Roll 3 more dice in this turn's battle. In
          both decks, for the first to pay.
        traits: {cost: 1, shared: german-tanks, effect: {dice_this_turn: 3}}
      - id: western-rocket-engineers
        name: German rocket engineers
        text: >-
          Costs 3. V-2s are built from salvaged parts. The enemy loses 3 effect dice of supply. In
          both decks, for the first to pay.
        traits: {cost: 3, shared: rocket-engineers, effect: {enemy_supply_dice: 3}}
      - id: western-swedish-trade
        name: Sweden leans your way
        text: >-
          Costs 6. Ore and ball bearings cross the Baltic. Your baseline supply rises by 4. In both
          decks, for the first to pay.
        traits: {cost: 6, shared: swedish-trade, effect: {supply_each_turn: 4}}
      - id: western-nerve-gas
        name: German nerve gas
        text: >-
          Costs 6. Somebody opens the tabun bunkers. The enemy loses 2 effect dice of troops. Roll 3
          more dice in this turn's battle. In both decks, for the first to pay.
        traits: {cost: 6, shared: nerve-gas, effect: {enemy_troops_dice: 2, dice_this_turn: 3}}

  - id: soviet-history
    name: Soviet Alternate History
    cards:
      - id: peace-campaign
        name: Peace campaign
        text: >-
          Costs 1. Leaflets ask why old allies should fight. The enemy loses an effect die of
          Political Will.
        traits: {cost: 1, effect: {enemy_will_dice: 1}}
      - id: motherland-calls
        name: The Motherland calls
        text: Costs 1. The old posters go up again. Restore 2 Political Will.
        traits: {cost: 1, effect: {will: 2}}
      - id: stripped-factories
        name: Stripped factories
        text: Costs 1. German depots are emptied to the walls. Gain 4 supply.
        traits: {cost: 1, effect: {supply: 4}}
      - id: spies-in-london
        name: Spies in London
        text: Costs 1. Moscow reads the plan before the generals do. Add 2 to your carried bid.
        traits: {cost: 1, effect: {bid: 2}}
      - id: freed-prisoners
        name: Freed prisoners
        text: Costs 1. Men go from the camps back to the ranks. Gain 4 Soviet replacements.
        traits: {cost: 1, nation: ussr, effect: {replacements: 4}}
      - id: dock-strikes
        name: Dock strikes
        text: Costs 1. Cargo sits on the quays at Antwerp. The enemy loses an effect die of supply.
        traits: {cost: 1, effect: {enemy_supply_dice: 1}}
      - id: dirty-bomb
        name: Dirty bomb
        text: >-
          Costs 3. Captured uranium oxide is scattered over a port. The enemy loses an effect die of
          supply. The enemy loses 2 effect dice of Political Will.
        traits: {cost: 3, effect: {enemy_supply_dice: 1, enemy_will_dice: 2}}
      - id: high-altitude-fighters
        name: High-altitude fighters
        text: Costs 3. Prototype interceptors reach the bomber streams. The enemy loses 2 air power.
        traits: {cost: 3, effect: {enemy_air: 2}}
      - id: greek-rising
        name: Rising in Greece
        text: >-
          Costs 3. The partisans come down from the mountains. The enemy loses an effect die of
          troops. The enemy loses an effect die of Political Will.
        traits: {cost: 3, effect: {enemy_troops_dice: 1, enemy_will_dice: 1}}
      - id: march-on-narvik
        name: March on Narvik
        text: >-
          Costs 3. An army strikes across northern Norway. The enemy loses an effect die of troops.
          Add 2 to your carried bid.
        traits: {cost: 3, effect: {enemy_troops_dice: 1, bid: 2}}
      - id: is-3-tanks
        name: IS-3 tanks
        text: Costs 3. The new heavy tank skips the parade ground. Roll 1 more die in every battle.
        traits: {cost: 3, effect: {dice_each_turn: 1}}
      - id: class-of-1928
        name: Class of 1928
        text: >-
          Costs 3. The seventeen-year-olds are called up early. Gain 4 Soviet replacements. Soviet
          replacements go back to their first price.
        traits: {cost: 3, nation: ussr, effect: {replacements: 4, fresh_manpower: true}}
      - id: broad-gauge
        name: Broad gauge to Berlin
        text: Costs 3. Trains run from Moscow without unloading. Your baseline supply rises by 2.
        traits: {cost: 3, effect: {supply_each_turn: 2}}
      - id: far-east-armies
        name: Armies from the Far East
        text: >-
          Costs 6. Manchuria can wait. Gain 12 Soviet replacements. Roll 3 more dice in this turn's
          battle.
        traits: {cost: 6, nation: ussr, effect: {replacements: 12, dice_this_turn: 3}}
      - id: yugoslav-offensive
        name: Yugoslav offensive
        text: >-
          Costs 6. A second front opens at Trieste. The enemy loses 2 effect dice of troops. The
          enemy loses an effect die of Political Will.
        traits: {cost: 6, effect: {enemy_troops_dice: 2, enemy_will_dice: 1}}
      - id: captured-u-boats
        name: Captured U-boats
        text: >-
          Costs 6. Type XXI boats slip into the Atlantic. The enemy loses 6 effect dice of supply.
        traits: {cost: 6, effect: {enemy_supply_dice: 6}}
      - id: deep-battle
        name: Deep battle
        text: >-
          Costs 6. Tank armies gather unseen in the forests. Roll 10 more dice in this turn's
          battle.
        traits: {cost: 6, effect: {dice_this_turn: 10}}
      - id: pact-with-japan
        name: Pact with Japan
        text: >-
          Costs 6. American shipping is pulled back to the Pacific. The enemy loses 2 air power. The
          enemy loses 3 effect dice of supply.
        traits: {cost: 6, effect: {enemy_air: 2, enemy_supply_dice: 3}}
      - id: french-revolution
        name: Insurrection in France
        text: >-
          Costs 10. Barricades go up across the Allied supply lines. The enemy loses 2 effect dice
          of troops. The enemy loses 4 effect dice of supply. The enemy loses 2 effect dice of
          Political Will.
        traits: {cost: 10, effect: {enemy_troops_dice: 2, enemy_supply_dice: 4, enemy_will_dice: 2}}
      - id: a-10-missile
        name: A-10 missile
        text: >-
          Costs 10. A rocket from German blueprints reaches America. The enemy loses 4 effect dice
          of Political Will.
        traits: {cost: 10, effect: {enemy_will_dice: 4}}
      - id: german-atomic-bomb
        name: German atomic bomb
        text: >-
          Costs 10. The missile gets a warhead that Germany never finished. The enemy loses 8 effect
          dice of Political Will. The enemy loses 4 effect dice of supply. Needs “A-10 missile”
          played first.
        traits: {cost: 10, needs: a-10-missile, effect: {enemy_will_dice: 8, enemy_supply_dice: 4}}
      - id: soviet-german-jets
        name: Captured German jets
        text: >-
          Costs 3. Me 262s fly again in new markings. Gain 2 air power. In both decks, for the first
          to pay.
        traits: {cost: 3, shared: german-jets, effect: {air: 2}}
      - id: soviet-german-tanks
        name: Captured German tanks
        text: >-
          Costs 1. Workshops patch up abandoned Panthers. Roll 3 more dice in this turn's battle. In
          both decks, for the first to pay.
        traits: {cost: 1, shared: german-tanks, effect: {dice_this_turn: 3}}
      - id: soviet-rocket-engineers
        name: German rocket engineers
        text: >-
          Costs 3. V-2s are built from salvaged parts. The enemy loses 3 effect dice of supply. In
          both decks, for the first to pay.
        traits: {cost: 3, shared: rocket-engineers, effect: {enemy_supply_dice: 3}}
      - id: soviet-swedish-trade
        name: Sweden leans your way
        text: >-
          Costs 6. Ore and ball bearings cross the Baltic. Your baseline supply rises by 4. In both
          decks, for the first to pay.
        traits: {cost: 6, shared: swedish-trade, effect: {supply_each_turn: 4}}
      - id: soviet-nerve-gas
        name: German nerve gas
        text: >-
          Costs 6. Somebody opens the tabun bunkers. The enemy loses 2 effect dice of troops. Roll 3
          more dice in this turn's battle. In both decks, for the first to pay.
        traits: {cost: 6, shared: nerve-gas, effect: {enemy_troops_dice: 2, dice_this_turn: 3}}

  - id: western-capabilities
    name: Western capabilities
    cards:
      - id: pershings
        name: M-26 Pershings
        text: American. Battle dice +4 in attack or +2 in defence, once. Regenerates for 3.
        traits: {nation: usa, cost: 3, attack: 4, defence: 2}
      - id: time-on-target
        name: Time on target
        text: American. Battle dice +3 in attack or +3 in defence, once. Regenerates for 3.
        traits: {nation: usa, cost: 3, attack: 3, defence: 3}
      - id: proximity-fuzes
        name: Proximity fuzes
        text: American. Battle dice +1 in attack or +3 in defence, once. Regenerates for 2.
        traits: {nation: usa, cost: 2, attack: 1, defence: 3}
      - id: airborne-drop
        name: Airborne drop
        text: American. Battle dice +5 in attack, once. Regenerates for 4.
        traits: {nation: usa, cost: 4, attack: 5, defence: 0}
      - id: tank-destroyers
        name: Tank destroyers
        text: American. Battle dice +4 in defence, once. Regenerates for 2.
        traits: {nation: usa, cost: 2, attack: 0, defence: 4}
      - id: assault-engineers
        name: Armoured engineers
        text: British. Battle dice +3 in attack or +1 in defence, once. Regenerates for 2.
        traits: {nation: uk, cost: 2, attack: 3, defence: 1}
      - id: typhoons
        name: Rocket-firing Typhoons
        text: British. Battle dice +3 in attack or +3 in defence, once. Regenerates for 3.
        traits: {nation: uk, cost: 3, attack: 3, defence: 3}
      - id: seventeen-pounders
        name: 17-pounder screen
        text: British. Battle dice +4 in defence, once. Regenerates for 2.
        traits: {nation: uk, cost: 2, attack: 0, defence: 4}

  - id: soviet-capabilities
    name: Soviet capabilities
    cards:
      - id: night-witches
        name: Night Witches
        text: Soviet. Battle dice +2 in attack or +2 in defence, once. Regenerates for 1.
        traits: {nation: ussr, cost: 1, attack: 2, defence: 2}
      - id: katyushas
        name: Katyusha barrage
        text: Soviet. Battle dice +4 in attack or +2 in defence, once. Regenerates for 3.
        traits: {nation: ussr, cost: 3, attack: 4, defence: 2}
      - id: sturmoviks
        name: Sturmoviks
        text: Soviet. Battle dice +3 in attack or +3 in defence, once. Regenerates for 3.
        traits: {nation: ussr, cost: 3, attack: 3, defence: 3}
      - id: breakthrough-artillery
        name: Breakthrough artillery
        text: Soviet. Battle dice +5 in attack, once. Regenerates for 4.
        traits: {nation: ussr, cost: 4, attack: 5, defence: 0}
      - id: guards-tank-army
        name: Guards tank army
        text: Soviet. Battle dice +4 in attack or +2 in defence, once. Regenerates for 3.
        traits: {nation: ussr, cost: 3, attack: 4, defence: 2}
      - id: maskirovka
        name: Maskirovka
        text: Soviet. Battle dice +3 in attack or +1 in defence, once. Regenerates for 2.
        traits: {nation: ussr, cost: 2, attack: 3, defence: 1}
      - id: anti-tank-belts
        name: Anti-tank belts
        text: Soviet. Battle dice +4 in defence, once. Regenerates for 2.
        traits: {nation: ussr, cost: 2, attack: 0, defence: 4}
      - id: minefields
        name: Deep minefields
        text: Soviet. Battle dice +4 in defence, once. Regenerates for 2.
        traits: {nation: ussr, cost: 2, attack: 0, defence: 4}

  - id: morale
    name: Morale cards
    cards:
      - id: morale
        name: Morale card
        copies: 12
        text: >-
          Either one enemy nation loses an effect die of troops to desertion, or the enemy loses an
          effect die of Political Will.
