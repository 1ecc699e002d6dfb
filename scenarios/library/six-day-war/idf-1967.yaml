# The figures of the IDF 1967 army list for Charlie Don't Surf (TooFatLardies), in inches.
# Whatever the list leaves out of these same entries is ours, and is in house-rules.yaml.
rules:
  armoury:
    availability: [3, 3, 2]

    small_arms:
      assault-rifles: {name: assault rifles}
      smgs: {name: SMGs, dice: {close: 1, long: -2}}

    types:
      # A squad's actions are listed by men left, from one man up to eight.
      regulars:
        name: Regular rifle squad
        label: squad
        kind: infantry
        actions: [0, 0, 0, 1, 2, 3, 3, 3]
        small_arms: assault-rifles
        anti_tank: &infantry-squad
          {name: close assault, runs_short: true, by_range: [{up_to: 4, strike: 3}]}
      reserves:
        name: Reserve rifle squad
        label: squad
        kind: infantry
        actions: [0, 0, 0, 1, 2, 2, 3, 3]
        small_arms: assault-rifles
        anti_tank: *infantry-squad
      paratroopers:
        name: Paratroop SMG squad
        label: squad
        kind: infantry
        men: 8
        actions: [0, 0, 1, 2, 3, 3, 4, 4]
        small_arms: smgs
        anti_tank: *infantry-squad

      big-man: {name: Big Man, kind: leader}
      foo: {name: FOO in jeep, label: FOO, kind: observer}
      lmg: {name: FN MAG LMG team, label: LMG, kind: machine-gun, men: 3}
      mmg: {name: FN MAG MMG, label: MMG, kind: machine-gun, men: 5}

      blindicide:
        name: Blindicide M-51 team
        label: Blindicide
        kind: anti-tank
        actions: 3
        anti_tank:
          name: 83mm
          runs_short: true
          by_range:
            - {up_to: 4, strike: 6}
            - {up_to: 8, strike: 6}
            - {up_to: 12, strike: 6}
            - {up_to: 16, strike: 6}
            - {up_to: 24, strike: 6}
      jeep-106mm:
        name: Jeep with M40 106mm RCL
        label: 106mm jeep
        kind: jeep
        actions: 3
        anti_tank:
          name: 106mm RCL
          runs_short: true
          own_card: true
          by_range:
            - {up_to: 4, strike: 11}
            - {up_to: 8, strike: 11}
            - {up_to: 12, strike: 11}
            - {up_to: 16, strike: 11}
            - {up_to: 24, strike: 11}
      m3-90mm:
        name: M3 half-track with 90mm DEFA gun
        label: 90mm half-track
        kind: half-track
        actions: 3
        armour: 2
        speed: fast
        anti_tank: {name: 90mm DEFA, strike: 14, own_card: true}
      ss-11:
        name: Jeep with SS-11 ATGM
        label: SS-11
        kind: jeep
        actions: 3
        anti_tank:
          {name: SS-11, strike: 14, min_range: 48, own_card: true, guided: true, dice_against_infantry: 3}

      60mm-mortar:
        name: M2 60mm mortar team
        label: 60mm mortar
        kind: mortar
        men: 3
        indirect: {min_range: 12, max_range: 288, observer_within: 6, radius: 1, rounds: 36, smoke: true}
      2-inch-mortar:
        name: 2-inch mortar team
        label: 2-inch mortar
        kind: mortar
        indirect:
          max_range: 72
          observer_within: 6
          shock: 1
          rounds: 4
          smoke: true
          smoke_turns: 4
          rapid_fire: {dice: 3, rounds: 2}
      81mm-mortar:
        {name: M2 81mm mortar, label: mortar, kind: mortar, indirect: {min_range: 30, always_available: true}}
      120mm-mortar: {name: M65 120mm mortar, label: mortar, kind: mortar, indirect: {min_range: 84}}
      25-pounder: {name: 25-pounder QF, kind: artillery}
      105mm-priest: {name: 105mm SP M7 Priest, kind: artillery}
      155mm-m50: {name: 155mm M-50, kind: artillery}
      ouragan: {name: Dassault MD 450 Ouragan, label: Ouragan, kind: aircraft}
      vautour: {name: Sud Vautour IIA, label: Vautour, kind: aircraft}

      m4-sherman:
        {name: M4 Sherman, kind: armour, actions: 3, morale: 3, armour: 6, speed: average, anti_tank: {name: 76mm, strike: 8}}
      m50-sherman:
        {name: M50 Sherman, kind: armour, actions: 3, morale: 3, armour: 6, speed: average, anti_tank: {name: 75mm, strike: 12}, in_service: 200}
      m51-isherman:
        {name: M51 Isherman, kind: armour, actions: 3, morale: 3, armour: 6, speed: average, anti_tank: {name: 105mm, strike: 14}, in_service: 200}
      shot:
        {name: Sho't (Centurion), label: Sho't, kind: armour, actions: 3, morale: 3, armour: 16, speed: average, anti_tank: {name: 84mm, strike: 14}, in_service: 250}
      magach:
        {name: Magach (M48), label: Magach, kind: armour, actions: 3, morale: 3, armour: 12, speed: average, anti_tank: {name: 90mm, strike: 12}, in_service: 200}
      amx-13:
        {name: AMX-13, kind: armour, actions: 3, morale: 3, armour: 4, speed: fast, anti_tank: {name: 75mm, strike: 12}, in_service: 200}
      m3-half-track: {name: M3 half-track, label: half-track, kind: half-track, armour: 2, speed: fast, small_arms: mmg}
      truck: {name: Truck, label: truck, kind: truck, armour: 0, speed: wheels}
      jeep: {name: Jeep, label: jeep, kind: jeep}

  lists:
    idf-1967:
      name: Israel Defence Forces, 1967
      prefix: IDF
      big_man: big-man

      companies:
        mechanised-rifle:
          name: Mechanised Rifle Company
          headquarters: rifle-hq
          platoon: rifle-platoon
          troops: [regulars, reserves]
          vehicles: [truck, m3-half-track]
          support:
            - {from: battalion, unit: reconnaissance}
            - {from: battalion, unit: mobile-anti-tank}
            - {from: battalion, unit: 81mm-mortars}
            - {from: brigade, unit: 120mm-mortars}
            - {from: brigade, unit: reconnaissance, types: [jeep, m3-half-track]}
            - {from: brigade, unit: anti-tank}
            - {from: brigade, unit: tank-platoon}
            - {from: brigade, unit: tank-company}
            - {from: brigade, unit: engineers}
            - {from: brigade, unit: artillery}
            - {from: division, unit: artillery}
            - {from: air-force, unit: air-support}
        rifle:
          name: Rifle Company
          headquarters: rifle-hq
          platoon: rifle-platoon
          troops: [regulars, reserves]
          vehicles: [truck]
          support:
            - {from: battalion, unit: reconnaissance}
            - {from: battalion, unit: mobile-anti-tank}
            - {from: battalion, unit: 81mm-mortars}
            - {from: brigade, unit: 120mm-mortars}
            - {from: brigade, unit: tank-platoon}
            - {from: brigade, unit: tank-company}
            - {from: brigade, unit: anti-tank}
            - {from: brigade, unit: reconnaissance}
            - {from: brigade, unit: engineers}
            - {from: division, unit: artillery}
            - {from: division, unit: tank-platoon}
            - {from: division, unit: tank-company}
            - {from: air-force, unit: air-support}
        paratroop:
          name: Paratroop Company
          headquarters: paratroop-hq
          platoon: paratroop-platoon
          troops: [paratroopers]
          vehicles: [jeep, truck]
          support:
            - {from: battalion, unit: mmg-platoon}
            - {from: battalion, unit: reconnaissance}
            - {from: battalion, unit: mobile-anti-tank}
            - {from: battalion, unit: 81mm-mortars}
            - {from: brigade, unit: 120mm-mortars}
            - {from: brigade, unit: reconnaissance}
            - {from: brigade, unit: engineers}
            - {from: division, unit: artillery}
            - {from: division, unit: tank-platoon}
            - {from: division, unit: tank-company}
            - {from: division, unit: anti-tank}
            - {from: air-force, unit: air-support}
        tank:
          name: Tank Company
          headquarters: tank-hq
          platoon: tank-platoon
          armoured: true
          vehicles: &main-battle-tanks [m50-sherman, m51-isherman, shot, magach, amx-13]
          support:
            - {from: brigade, unit: 120mm-mortars}
            - {from: brigade, unit: artillery}
            - {from: division, unit: artillery}

      establishments:
        rifle-hq:
          name: HQ
          big_man: [3, 4]
          teams: [{type: 60mm-mortar, count: 2}, {type: lmg, count: 2}]
          vehicles: 3
        rifle-platoon: {name: Platoon, squads: 3, vehicles: 5}
        paratroop-hq: {name: HQ, big_man: [4], vehicles: 1}
        paratroop-platoon: {name: Platoon, big_man: [3], squads: 3, vehicles: 5}
        tank-hq: {name: HQ, big_man: [3, 4], vehicles: 2}
        tank-platoon: {name: Platoon, vehicles: 3}

      support:
        reconnaissance:
          {name: Reconnaissance Platoon, role: reconnaissance, big_man: [2], squads: 2, vehicles: 4, types: [jeep]}
        mobile-anti-tank: {name: Mobile Anti-Tank Platoon, big_man: [2], vehicles: 4, types: [jeep-106mm]}
        anti-tank: {name: Anti-Tank Platoon, big_man: [2], vehicles: 4, types: [m3-90mm, ss-11]}
        mmg-platoon: {name: MMG Platoon, big_man: [2], teams: [{type: mmg, count: 4}]}
        engineers: {name: Engineer Platoon, role: engineers}
        tank-platoon: {name: Tank Platoon, vehicles: 3, types: *main-battle-tanks}
        tank-company: {name: Tank Company, company: tank}
        81mm-mortars: {name: 81mm Battery, guns: 4, observer: foo, types: [81mm-mortar]}
        120mm-mortars: {name: 120mm Battery, guns: 4, observer: foo, types: [120mm-mortar]}
        artillery: {name: Artillery Battery, guns: 4, observer: foo, types: [25-pounder, 105mm-priest, 155mm-m50]}
        air-support: {name: Air Support, role: air, types: [ouragan, vautour]}

      either_or:
        - {from: battalion, units: [reconnaissance, mobile-anti-tank]}

      cards:
        blinds: always
        rally: always
        reconnaissance-bonus-move: always
        armoured-bonus-move: usually
        armoured-bonus-fire: usually
        vehicle-breakdown: usually
        dynamic-leader: usually
        rapid-deployment: usually
