id: waterloo
name: Waterloo, 18 June 1815
ruleset: engle
summary: >-
  Napoleon must break Wellington's line before the Prussians arrive. Two players argue for what
  happens next, and an umpire rates each argument.
credits: >-
  The rules are Chris Engle's matrix arguments for historical miniatures (Matrix Gamer 30, 2002).
  This scenario, its sketch map, its briefs and its rounded strengths are whitecell's own.
include: [map.yaml]

briefing: >-
  It is eleven in the morning. It rained all night, and the ground is only now drying. The
  Anglo-Allied army stands along the ridge of Mont-Saint-Jean, with the farms of Hougoumont, La Haye
  Sainte and Papelotte before it. The French face it from La Belle Alliance. The Critical Distance
  is 800 yards, about as far as field guns do real harm. The battle ends at nightfall, nine o'clock.

umpire_notes: >-
  Each side's brief gives its own strengths at the start. Any later tally is for your eyes. Use it
  to rate arguments, and don't discuss it.
  Bülow cannot plausibly arrive before mid-afternoon, nor Zieten before evening. Mud makes any early
  move by guns a weak argument. Judge the battle by who holds the farms, the crossroads and the two
  roads home.

seats:
  - id: french
    name: France
    colour: "#2456a6"
    brief: >-
      You are Napoleon. You beat the Prussians at Ligny two days ago and have sent Grouchy after
      them, but you have heard little from him since. Wellington's army is a patchwork, and much of
      it has never been under fire. You have more guns and better cavalry. You cannot afford a draw.
      In men, your forces are: I Corps 19,000; II Corps 17,000; VI Corps 7,500; Imperial Guard 19,000;
      Grand Battery 2,000; Milhaud's cuirassiers 3,000; Kellermann's cavalry 3,700.
    objectives:
      - {text: Take the crossroads and open the road to Brussels., hold: [crossroads], weight: 3}
      - text: Keep hold of Plancenoit and La Belle Alliance, your own road home.
        hold: [plancenoit, belle-alliance]
        weight: 2
      - {text: Storm La Haye Sainte., hold: [la-haye-sainte], weight: 2}
  - id: allies
    name: The Coalition
    colour: "#b3261e"
    brief: >-
      You are Wellington. You chose this ridge, and its reverse slope hides your infantry from the
      guns. Blücher has promised to march to you from Wavre, but the lanes are deep in mud. The
      French do not know how near he is. Your heavy cavalry is splendid, and hard to stop once loosed.
      In men, your forces are: Foot Guards 4,000; Alten's division 7,500; Picton's division 6,500;
      Baring's riflemen 400; Nassau brigade 3,500; Hill's corps 13,000; Lambert's brigade 2,200;
      Uxbridge's heavy cavalry 2,600; Horse artillery 1,200; Bülow's Prussians 30,000;
      Zieten's Prussians 9,000.
    objectives:
      - text: Hold the crossroads and Mont-Saint-Jean until nightfall.
        hold: [crossroads, mont-saint-jean]
        weight: 3
      - text: Bring the Prussians onto the French flank.
        piece: bulow
        at: [paris-wood, plancenoit, french-right, belle-alliance]
        weight: 2
      - {text: Cut the French road home at Plancenoit., hold: [plancenoit], weight: 2}

pieces:
  - {id: i-corps, name: I Corps, kind: infantry, owner: french, place: french-right, status: fresh, secrets: {strength: 19000}}
  - {id: ii-corps, name: II Corps, kind: infantry, owner: french, place: french-left, status: fresh, secrets: {strength: 17000}}
  - {id: vi-corps, name: VI Corps, kind: infantry, owner: french, place: belle-alliance, status: fresh, secrets: {strength: 7500}}
  - {id: guard, name: Imperial Guard, kind: infantry, owner: french, place: rossomme, status: fresh, secrets: {strength: 19000}}
  - {id: grand-battery, name: Grand Battery, kind: artillery, owner: french, place: battery-spur, status: unlimbered, secrets: {strength: 2000}}
  - {id: milhaud, name: Milhaud's cuirassiers, kind: cavalry, owner: french, place: french-right, status: fresh, secrets: {strength: 3000}}
  - {id: kellermann, name: Kellermann's cavalry, kind: cavalry, owner: french, place: french-left, status: fresh, secrets: {strength: 3700}}

  - {id: foot-guards, name: Foot Guards, kind: infantry, owner: allies, place: hougoumont, status: behind walls, secrets: {strength: 4000}}
  - {id: alten, name: Alten's division, kind: infantry, owner: allies, place: allied-right, status: fresh, secrets: {strength: 7500}}
  - {id: picton, name: Picton's division, kind: infantry, owner: allies, place: allied-left, status: steady, secrets: {strength: 6500}}
  - {id: baring, name: Baring's riflemen, kind: infantry, owner: allies, place: la-haye-sainte, status: behind walls, secrets: {strength: 400}}
  - {id: nassauers, name: Nassau brigade, kind: infantry, owner: allies, place: papelotte, status: fresh, secrets: {strength: 3500}}
  - {id: hill, name: Hill's corps, kind: infantry, owner: allies, place: merbe-braine, status: fresh, secrets: {strength: 13000}}
  - {id: lambert, name: Lambert's brigade, kind: infantry, owner: allies, place: mont-saint-jean, status: footsore, secrets: {strength: 2200}}
  - {id: heavy-cavalry, name: Uxbridge's heavy cavalry, kind: cavalry, owner: allies, place: crossroads, status: fresh, secrets: {strength: 2600}}
  - {id: horse-artillery, name: Horse artillery, kind: artillery, owner: allies, place: allied-right, status: unlimbered, secrets: {strength: 1200}}
  - {id: bulow, name: Bülow's Prussians, kind: infantry, owner: allies, place: wavre-road, status: on the march, seen_by: [allies], secrets: {strength: 30000}}
  - {id: zieten, name: Zieten's Prussians, kind: infantry, owner: allies, place: wavre-road, status: on the march, seen_by: [allies], secrets: {strength: 9000}}

rules:
  critical_distance: 800
  starts_at: 1815-06-18 11:00
  ends_at: 1815-06-18 21:00
  house:
    movement: free                    # or adjacent, or none
    umpire_approves_moves: false
    first_to_argue: rotates           # or fixed
    all_absurd: nothing-happens       # or argue-again
    umpire_may_waive_quantities: true

assumptions:
  - id: movement
    text: >-
      House rule. Both sides move their formations freely before the arguments, and the umpire may
      overrule a move. Troops off the map arrive only by argument.
  - id: first-to-argue
    text: House rule. The player who argues first changes each round.
  - id: passing
    text: House rule. A player may pass, and make no argument.
  - id: time
    text: House rule. A time that is argued without a date must lie within the next twelve hours.
  - id: absurd-arguments
    text: >-
      House rule. If every argument is absurd, the round ends with nothing established. If no side
      in a Conflict has an argument that could succeed, the umpire rules.
  - id: quantities
    text: House rule. A result with numbers in it draws a warning, which the umpire may waive.
  - id: map
    text: The map is a sketch, the strengths are rounded, and the Critical Distance is our choice.
