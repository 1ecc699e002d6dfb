# House rules. Everything here is whitecell's own, and none of it is the army list's or
# TooFatLardies'. Change it freely. Distances are in inches, and 12 inches are 100 yards.
rules:
  house:
    terrain:
      woods: {cover: light, slows: true, see_through: 4}
      town: {cover: hard, slows: true, see_through: 4}
      rough: {cover: light, slows: true}
      hill: {high: true}
    command:                       # by level, from I to IV
      initiatives: [1, 2, 3, 4]
      radius: [3, 6, 9, 12]
      sheltered_within: 4          # a Big Man this near his troops can't be hit
    movement:                      # inches added to each d6
      per_die: {foot: 0, average: 1, fast: 2, wheels: 2}
      per_die_in_bad_going: {foot: -1, average: -1, fast: -1, wheels: -2}
      spacing: 2
      mount_within: 3
    spotting:                      # a d6 for each action
      needs: [{up_to: 12, needs: 4}, {up_to: 24, needs: 7}, {up_to: 48, needs: 10}]
      cover: {open: 0, light: 2, hard: 3}
      automatic_within: 6
    fire:                          # a d6 for each action, less the firers' Shock
      ranges: {close: 9, effective: 18, long: 36}
      pips_per_hit:
        close: {open: 3, light: 4, hard: 6}
        effective: {open: 5, light: 7, hard: 9}
        long: {open: 8, light: 11, hard: 14}
      pips_per_shell_hit: {open: 6, light: 8, hard: 12}
      pips_per_missile_hit: {open: 5, light: 7, hard: 9}
      radius_per_extra_tube: 1     # the list's for 60mm mortars, and ours for the rest
      shock_on: 3
      kill_on: 5
      engineers_dice: 1            # at close range, against hard cover
      breaks_at_shock_per_man: 2
    gunnery:                       # 2d6 to hit, less the firer's Shock
      to_hit: [{up_to: 12, needs: 5}, {up_to: 24, needs: 6}, {up_to: 48, needs: 7}, {up_to: 360, needs: 8}]
      snap_shot: -2
      moved: -1
      cover: {open: 0, light: -1, hard: -2}
      strike_on: {front: 5, side: 4, rear: 3}
      save_on: 5
      immobilises_at: 2
      destroys_at: 3
      hits_on_passengers: 3
      aircraft_strike_the: rear
    smoke: {radius: 2, lingers: 1}
    cards: {bonus_move_actions: 2, breakdown_up_to: 1, rally_dice: 1}
    objectives_held_within: 6

  # What the army list leaves out of its own entries.
  armoury:
    small_arms:
      lmg: {name: LMG}
      mmg: {name: MMG, dice: {close: 1, effective: 1, long: 1}}
      tank: {name: HE and machine guns, dice: {close: 2, effective: 2, long: 2}}
    types:
      blind: {name: Blind, kind: blind, actions: 3}
      regulars: {men: 8}
      reserves: {men: 8}
      big-man: {men: 1, actions: 3}
      foo: {actions: 3, armour: 0, speed: wheels}
      lmg: {actions: 3, small_arms: lmg}
      mmg: {actions: 3, small_arms: mmg}
      blindicide: {men: 3}
      jeep-106mm: {armour: 0, speed: wheels}
      ss-11: {armour: 0, speed: wheels}
      60mm-mortar: {actions: 3, indirect: {dice: 2, rounds_per_fire: 3}}
      2-inch-mortar: {men: 3, actions: 3, indirect: {rapid_fire: {shock_on: 3}}}
      81mm-mortar: {men: 3, actions: 3, indirect: {dice: 2, radius: 1}}
      120mm-mortar: {men: 3, actions: 3, indirect: {dice: 3, radius: 1}}
      25-pounder: {actions: 3, indirect: {dice: 2, radius: 2}}
      105mm-priest: {actions: 3, indirect: {dice: 3, radius: 2}}
      155mm-m50: {actions: 3, indirect: {dice: 4, radius: 3}}
      ouragan: {actions: 1, indirect: {dice: 6, radius: 2}, anti_tank: {name: rockets, strike: 8}}
      vautour: {actions: 1, indirect: {dice: 9, radius: 3}, anti_tank: {name: bombs, strike: 6}}
      m4-sherman: {small_arms: tank}
      m50-sherman: {small_arms: tank}
      m51-isherman: {small_arms: tank}
      shot: {small_arms: tank}
      magach: {small_arms: tank}
      amx-13: {small_arms: tank}
      m3-half-track: {actions: 3, carries: 8}
      truck: {actions: 3, carries: 8}
      jeep: {actions: 3, armour: 0, speed: wheels, carries: 8}
  lists:
    idf-1967:
      establishments:
        rifle-platoon: {big_man: [2], teams: [{type: blindicide}, {type: 2-inch-mortar}]}
