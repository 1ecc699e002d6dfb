id: harbour-blackout
name: Harbour blackout
ruleset: seminar
summary: >-
  The lights go out in a port town in January, and somebody wants paying. A fictional seminar game
  for four cells and control, in three written moves and half a day.
credits: >-
  The scenario is whitecell's own. Skerrow and everybody in it are fictional, and its numbers model
  no real town or grid.
include: [map.yaml, cells.yaml, forms.yaml]
injects: injects.csv

marking: FICTIONAL – NOT SENSITIVE
banner: EXERCISE EXERCISE EXERCISE

briefing: |
  At 05:40 this morning, most of **Skerrow** lost its power. It is two degrees below freezing, the town has 90,000 people, and its port lands half of the region's fuel.

  ## How the day goes

  1. Control gives you the situation, and you have **40 minutes** to plan.
  2. Hand in one move sheet, with up to three actions. You can amend it until the deadline.
  3. Control weighs all the moves together, and tells you only what you would learn.

  There are three moves, at 06:00, noon and 18:00. The game's clock runs four times as fast as yours. Ask control for anything that your organisation would know.
attachments: [attachments/network.png]

umpire_notes: |
  Allow 90 minutes for each move: 40 to plan, 35 to adjudicate and 15 for the outbrief. Three people are enough for control: one for injects and requests, one for the dark line, and one to lead.

  **The truth.** Undertow got in through a contractor's laptop, which is still plugged in at Northgate. It can trip breakers, but has no hold on the hospital, whatever it claims. It did not mean to black out more than the port.

  **The objectives**, by which the injects are numbered:

  1. Set priorities for scarce power and fuel.
  2. Tell the public one story.
  3. Share what is known of the attacker.
  4. Decide who may answer a demand for money.

  Settle a repair on the *Restoring supply* table, with +1 for each cell that helps. Settle a hunt or an intrusion by an opposed roll. Move a track by one for a success, and by two for a triumph.

clock: {starts_at: "2031-01-14 06:00", rate: 4}
turn_names: [Morning, Afternoon, Evening]

channels:
  - {name: Control, kind: control}
  - {id: requests, name: Requests for information, kind: requests, form: Request, answer_within: 10}
  - {name: Responders' net, seats: [Town Hall, The Port, The Grid]}
  - {name: Dark line, through_control: true}
  - {name: News, kind: news, seats: [Town Hall, The Port, The Grid]}

tracks:
  - {id: power, name: Districts with power, owner: The Grid, start: 2, min: 0, max: 8}
  - {id: confidence, name: Public confidence, owner: Town Hall, start: 6, min: 0, max: 10}
  - {id: fuel, name: Hospital fuel, owner: Town Hall, start: 7, min: 0, max: 12}
  - {id: ships, name: Ships waiting, owner: The Port, start: 3, min: 0, max: 12}
  - {id: exposure, name: Undertow's exposure, owner: Undertow, start: 1, min: 0, max: 6, seen_by: Undertow}

pieces:
  - {id: police, name: Police, kind: police, owner: Town Hall, place: Old Town}
  - {id: fire-crews, name: Fire crews, kind: fire, owner: Town Hall, place: Millbrook}
  - {id: volunteers, name: Volunteers, kind: civilian, owner: Town Hall, place: The Terraces}
  - {id: hospital, name: St Orla's, kind: medical, owner: Town Hall, place: Hospital Hill, status: on its generator}
  - {id: tugs, name: Tugs, kind: ship, owner: The Port, place: Inner Harbour}
  - {id: bowsers, name: Fuel lorries, kind: truck, owner: The Port, place: Fuel Depot}
  - {id: tanker, name: Tanker Maren, kind: ship, owner: The Port, place: The Roads, status: at anchor}
  - {id: ferry, name: Ferry, kind: ship, owner: The Port, place: The Roads, status: 410 aboard}
  - {id: line-crew, name: Line crew, kind: truck, owner: The Grid, place: Millbrook}
  - {id: generators, name: Generators, kind: truck, owner: The Grid, place: Ring Road}
  - {id: analysts, name: Cyber team, kind: observer, owner: The Grid, place: Ring Road}
  - {id: insider, name: Insider, kind: leader, owner: Undertow, place: Container Quay, seen_by: Undertow}
  - {id: laptop, name: Laptop, kind: marker, owner: Undertow, place: Northgate, seen_by: Undertow}

tables:
  - id: restoring
    name: Restoring supply
    dice: 2d6
    rows:
      - {upto: 4, result: It trips again}
      - {upto: 6, result: No progress}
      - {upto: 9, result: One district is back, success: true}
      - {result: Two districts are back, success: true}

rules:
  moves: 3
  planning_minutes: 40
  sheet: Move sheet
  adjudicators: 3

secrets:
  situations:
    - text: >-
        **06:00.** Northgate substation has tripped, and won't stay closed. Only Millbrook and the
        Ring Road have power. The cranes have stopped, and the hospital is on its generator.
      cells:
        The Grid: Your logs show that the breakers were *told* to open.
        Undertow: You meant to stop the cranes. You have stopped the town.
    - at: "12:00"
      text: >-
        **Noon.** Phone masts are running out of battery, and shops take only cash. A gale is
        forecast for the evening, and the tanker must berth before it or stand out to sea.
      cells:
        Town Hall: The minister wants to know by 16:00 whether you need the army.
    - at: "18:00"
      text: >-
        **18:00.** It is dark, and the wind is rising. Whatever has no power by midnight will have
        none until morning.
      cells:
        Undertow: Your partners abroad have stopped answering.

assumptions:
  - {id: time, text: "House rule. A move is six hours, and a cell can do three things in one."}
  - {id: outside, text: No help arrives from outside the region before midnight.}
  - {id: table, text: House rule. The odds on the table for restoring supply are invented.}
