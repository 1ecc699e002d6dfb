name: The day it rained again
summary: >-
  A scripted game, with its dice entered as if at a table. It passes through each of the situations
  that Engle's rules use as examples.
dice: table

steps:
  - umpire: {start: true}

  # Round 1. I Corps prepares, and a battery fails to limber up.
  - french: {move: [{pieces: [vi-corps], to: plancenoit}]}
  - allies: {move: []}
  - french:
      argue:
        action: I Corps prepares to launch a mass attack to its front
        reasons:
          - D'Erlon has his orders in writing
          - His divisions did not fight at Ligny and are eager
          - The Grand Battery covers them while they form
  - umpire: {rate: {rating: strong, reason: It is simple and well founded.}}
  - allies:
      argue:
        action: The horse artillery limbers up
        reasons: [It is wanted nearer the crossroads]
  - umpire: {rate: {rating: average, reason: It has lost horses to the cannonade.}}
  - umpire: {contradictions: []}
  - french: {roll: 5}
  - allies: {roll: 2}
  - umpire:
      judge:
        happens:
          narration: Drums beat along the French right, and the columns begin to form.
          effects:
            - status: {piece: i-corps, status: formed for the assault}
  - umpire: {end-of-round: play-on}

  # Round 2. The battery tries again, and the clock moves. At first nobody succeeds.
  - french: {move: []}
  - allies: {move: []}
  - allies:
      argue:
        action: The horse artillery limbers up
        reasons: [The drivers have had time to cut the dead horses free]
  - umpire: {rate: {rating: strong, reason: More time has passed.}}
  - french:
      argue:
        action: The time is now 1330hrs
        reasons: [It takes hours to form a corps and to drag guns through mud]
  - umpire: {rate: strong}
  - umpire: {contradictions: []}
  - allies: {roll: 1}
  - french: {roll: 2}
  - allies: {roll: 3}
  - french: {roll: 6}
  - umpire:
      judge:
        happens:
          effects:
            - status: {piece: horse-artillery, status: limbered}
  - umpire: {judge: happens}
  - umpire: {end-of-round: play-on}

  # Round 3. The prepared attack goes in. It is contradicted, contested, and fought out.
  - french: {move: [{pieces: [i-corps], to: battery-spur}]}
  - allies: {move: [{pieces: [horse-artillery], to: crossroads}]}
  - french:
      argue:
        action: I Corps attacks the ridge east of La Haye Sainte
        result: The Allied line breaks
        reasons:
          - It has been preparing since the morning
          - The guns have been pounding that slope
  - umpire: {rate: average}
  - french: {contest: {whose: french, reason: We spent a whole argument on preparing this.}}
  - umpire: {reconsider: {rating: strong, reason: That is fair. The preparation counts.}}
  - allies:
      argue:
        action: I Corps sticks in the mud and never leaves the gun line
        reasons: [The valley floor is a bog]
  - umpire: {rate: {rating: weak, reason: Doing too little is as unlikely as doing too much.}}
  - umpire: {contradictions: [[french, allies]]}
  - french: {roll: 4}
  - allies: {roll: 6}
  - french: {roll: 3}
  - allies: {roll: 4}
  - umpire:
      judge:
        conflict:
          sides: [french, allies]
          why: It has far more men, and they are fresh.
          over: The eastern ridge.
  - french:
      argue-conflict: &sweep
        action: Every column carries the crest together
        reasons: [Weight of numbers]
  - umpire:
      rate:
        rating: weak
        reason: So large an attack can go too many ways.
        private: 19,000 against 6,500, but only the front ranks can fire.
  - umpire: {throw: true}
  - french: {roll: 2}
  - allies:
      argue-conflict: &charge
        action: Picton's volleys halt the columns and the heavy cavalry rides them down
        reasons: [The columns cannot deploy, They have no cavalry beside them]
  - umpire: {rate: average}
  - umpire: {throw: true}
  - allies: {roll: 3}
  # Both say the same again, so the ratings stand and the umpire is not asked.
  - french: {argue-conflict: *sweep}
  - french: {roll: 4}
  - allies: {argue-conflict: *charge}
  - allies: {roll: 5}
  - umpire:
      results:
        narration: The columns dissolve, and the horsemen follow them down into the valley.
        effects:
          - status: {piece: i-corps, status: badly mauled}
          - critical-distance: {pieces: [i-corps], to: french-right}
          - move: {piece: heavy-cavalry, to: allied-left}
          - status: {piece: heavy-cavalry, status: blown}
  - umpire: {end-of-round: play-on}

  # Round 4. Ammunition explodes beside the cuirassiers, and an argument is put into words.
  - french: {move: [{pieces: [milhaud], to: battery-spur}]}
  - allies: {move: []}
  - allies:
      argue:
        action: A rocket sets off the ammunition of the Grand Battery
        reasons: [The caissons are drawn up close behind the guns]
  - umpire: {rate: very-weak}
  - french:
      argue:
        action: The garrison of La Haye Sainte loses 50% of its strength
        reasons: [It has been under fire all day]
  - umpire: {quantities: reword}
  - french:
      argue:
        action: The garrison of La Haye Sainte runs short of cartridges
        reasons: [It has been firing all day, No wagon can reach the gate]
  - umpire: {rate: strong}
  - umpire: {contradictions: []}
  - allies: {roll: 6}
  - french: {roll: 3}
  - umpire:
      judge:
        happens:
          narration: A column of smoke stands over the French guns.
          effects:
            - status: {piece: grand-battery, status: short of ammunition}
          then:
            - trouble:
                seat: french
                impact: Milhaud's cuirassiers bolt to the rear for the Critical Distance.
  - french:
      argue-trouble:
        action: The cuirassiers hold their horses
        reasons:
          - They are veterans, and their mounts are used to guns
          - They are in good order and nothing else threatens them
  - umpire: {rate: strong}
  - umpire: {throw: true}
  - french: {roll: 3}
  - umpire:
      judge:
        happens:
          effects:
            - status: {piece: baring, status: almost out of cartridges}
  - umpire: {end-of-round: play-on}

  # Round 5. The contested building: the French get there first, and block the Allied argument.
  - french: {move: [{pieces: [ii-corps], to: valley}]}
  - allies: {move: [{pieces: [lambert], to: crossroads}]}
  - french:
      argue:
        action: II Corps storms La Haye Sainte
        reasons: [The riflemen have little left to fire, Ney leads it himself]
  - umpire: {rate: very-strong}
  - allies:
      argue:
        action: Lambert's brigade moves into La Haye Sainte
        reasons: [It is close by, The garden gate faces our line]
  - umpire: {rate: strong}
  - umpire: {contradictions: []}
  - french: {roll: 2}
  - allies: {roll: 5}
  - umpire: {judge: {conflict: {sides: [french, allies], why: The defenders can hardly shoot back.}}}
  - french:
      argue-conflict:
        action: The French break in through the barn and overwhelm the garrison
        reasons: [The barn door was burned for firewood in the night]
  - umpire: {rate: strong}
  - umpire: {throw: true}
  - french: {roll: 4}
  - umpire:
      results:
        narration: A handful of riflemen get away through the house. The battalion is no more.
        effects:
          - destroy: {piece: baring}
          - move: {piece: ii-corps, to: la-haye-sainte}
  - umpire:
      judge:
        blocked:
          by: french
          then:
            conflict:
              sides: [french, allies]
              why: It holds the walls now.
              over: La Haye Sainte.
  - french:
      argue-conflict:
        action: Fire from the garden wall stops Lambert on the road
        reasons: [His men are in column and in the open]
  - umpire: {rate: strong}
  - umpire: {throw: true}
  - french: {roll: 6}
  - umpire:
      results:
        effects:
          - status: {piece: lambert, status: shaken}
  - umpire: {end-of-round: play-on}

  # Round 6. Rain troubles everybody, and one Trouble leads to another.
  - french: {move: [{pieces: [guard], to: belle-alliance}]}
  - allies: {move: []}
  - allies:
      argue:
        action: The rain comes back, heavily
        reasons: [Last night's storm never really cleared]
  - umpire: {rate: weak}
  - french:
      argue:
        action: Seven and a half hours have passed since the battle started
        reasons: [There have been two great assaults, with a lull between them]
  - umpire: {rate: strong}
  - umpire: {contradictions: []}
  - allies: {roll: 5}
  - french: {roll: 4}
  - umpire:
      judge:
        happens:
          narration: The far ridge disappears behind a grey curtain.
          then:
            - trouble: {seat: allies, impact: The infantry's powder is soaked and its fire fails.}
            - trouble: {seat: french, impact: The cavalry can go no faster than men on foot.}
            - trouble: {seat: french, impact: The heavy guns sink and cannot be moved again.}
  - allies:
      argue-trouble:
        action: The men keep their locks dry
        reasons: [They are lying down under their blankets]
  - umpire: {rate: strong}
  - umpire: {throw: true}
  - allies: {roll: 4}
  - french:
      argue-trouble:
        action: The squadrons keep to the high ground
        reasons: [The spur drains well]
  - umpire: {rate: weak}
  - umpire: {throw: true}
  - french: {roll: 2}
  - umpire:
      impact:
        effects:
          - status: {piece: milhaud, status: bogged down}
          - status: {piece: kellermann, status: bogged down}
        then:
          - trouble: {seat: french, impact: The Guard will not advance without cavalry beside it.}
  - french:
      argue-trouble:
        action: The Guard needs nobody beside it
        reasons: [It has never been beaten, The Emperor is watching]
  - umpire: {rate: very-strong}
  - umpire: {throw: true}
  - french: {roll: 2}
  - french: {argue-trouble: null}
  - umpire:
      impact:
        effects:
          - status: {piece: grand-battery, status: sunk to the axles}
  - umpire: {judge: happens}
  - umpire: {end-of-round: play-on}

  # Round 7. The Prussians come out of the wood, and the players agree that it is over.
  - french: {move: []}
  - allies: {move: []}
  - french:
      argue:
        action: Grouchy arrives with his whole wing
        reasons: [He must have heard the guns]
  - umpire: {rate: {rating: absurd, reason: He is fighting at Wavre.}}
  - allies:
      argue:
        action: Bülow's Prussians come out of Paris Wood
        reasons: [They have marched since dawn, Blücher gave his word]
  - umpire: {rate: very-strong}
  - umpire: {contradictions: []}
  - allies: {roll: 4}
  - umpire:
      judge:
        happens:
          narration: The dark columns on the French right are not Grouchy's.
          effects:
            - show: {piece: bulow}
            - move: {piece: bulow, to: paris-wood}
  - umpire: {end-of-round: ask-players}
  - french: {agree-to-end: true}
  - allies: {agree-to-end: true}
  - umpire:
      verdict:
        winner: allies
        reason: >-
          The French hold La Haye Sainte, but their guns and horses are stuck fast and the
          Prussians are on their flank. Napoleon withdraws behind the Guard.
