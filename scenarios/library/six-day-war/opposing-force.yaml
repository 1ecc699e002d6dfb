# A house list: every figure here is whitecell's own, chosen to give the IDF a fight.
rules:
  armoury:
    types:
      riflemen:
        name: Rifle squad
        label: squad
        kind: infantry
        men: 8
        actions: [0, 0, 0, 1, 2, 2, 3, 3]
        small_arms: assault-rifles
        anti_tank: {name: close assault, runs_short: true, by_range: [{up_to: 4, strike: 3}]}
      medium-machine-gun: {name: Medium machine gun, label: MMG, kind: machine-gun, men: 4, actions: 3, small_arms: mmg}
      rpg:
        name: RPG team
        label: RPG
        kind: anti-tank
        men: 3
        actions: 3
        anti_tank: {name: RPG, runs_short: true, by_range: [{up_to: 12, strike: 7}]}
      57mm-gun:
        name: 57mm anti-tank gun
        label: 57mm gun
        kind: anti-tank
        men: 4
        actions: 3
        anti_tank: {name: 57mm, strike: 9, own_card: true}
      82mm-mortar:
        name: 82mm mortar
        label: mortar
        kind: mortar
        men: 3
        actions: 3
        indirect: {min_range: 30, dice: 2, radius: 1, always_available: true}
      t-34:
        {name: T-34/85, kind: armour, actions: 3, morale: 2, armour: 6, speed: average, small_arms: tank, anti_tank: {name: 85mm, strike: 10}}
      t-54:
        {name: T-54, kind: armour, actions: 3, morale: 2, armour: 12, speed: average, small_arms: tank, anti_tank: {name: 100mm, strike: 13}}

  lists:
    opposing-force:
      name: Opposing force, a house list
      prefix: Red
      big_man: big-man
      companies:
        infantry:
          name: Infantry Company
          headquarters: hq
          platoon: platoon
          platoons: 2
          troops: [riflemen]
          vehicles: [truck]
          support:
            - {from: battalion, unit: platoon}
            - {from: battalion, unit: anti-tank}
            - {from: battalion, unit: 82mm-mortars}
            - {from: brigade, unit: tank-platoon}
      establishments:
        hq: {name: HQ, big_man: [2, 3], teams: [{type: medium-machine-gun, count: 2}], vehicles: 2}
        platoon: {name: Platoon, big_man: [1], squads: 3, teams: [{type: rpg}], vehicles: 5}
      support:
        platoon: {name: Reserve Platoon, big_man: [1], squads: 3, teams: [{type: rpg}]}
        anti-tank: {name: Gun Section, teams: [{type: 57mm-gun, count: 2}]}
        82mm-mortars: {name: 82mm Battery, guns: 4, observer: foo, types: [82mm-mortar]}
        tank-platoon: {name: Tank Platoon, vehicles: 3, types: [t-34, t-54]}
      cards: {blinds: always}
