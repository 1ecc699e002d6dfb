# Only a cell and control see its brief. Its `plans` are the moves that a bot hands in for it.
seats:
  - name: Town Hall
    brief: |
      You lead Skerrow's emergency committee, with the police, the fire service and the hospital.

      - St Orla's has about **14 hours** of diesel. Each point of *Hospital fuel* is two hours.
      - There are 600 people on the list of those at risk. The list is on a server with no power.
      - You can ask the Port and the Grid for help, but you can't give them orders.
    objectives:
      - {text: Nobody dies of the cold or for want of care, track: fuel, at_least: 3, weight: 2}
      - {text: Keep public confidence at 5 or more, track: confidence, at_least: 5}
    attachments: [attachments/rest-centres.csv]
    secrets:
      plans:
        - intent: Find those at risk, and keep the roads open
          effort: {Operations: 6, Information: 3, Reserve: 1}
          actions:
            - {what: Volunteers knock on every door, with: [volunteers], where: the-terraces}
            - {what: Police clear a way for fuel, with: [police], route: [fuel-depot, the-terraces, hospital-hill]}
        - intent: Get people into the warm before dark
          effort: {Operations: 5, Information: 4, Reserve: 1}
          actions:
            - {what: We open the rest centres, with: [volunteers], where: millbrook, why: It has power}
            - {what: The mayor speaks on the radio every hour}
        - intent: See the town through the night
          effort: {Operations: 8, Information: 1, Reserve: 1}
          actions:
            - {what: Fire crews move the care home's residents, with: [fire-crews], route: [the-terraces, old-town, millbrook]}

  - name: The Port
    brief: |
      You run the harbour and its fuel depot. Each idle hour costs you dearly.

      - The depot's pumps are electric. Your lorries hold one load between them.
      - The tanker can pump her own cargo ashore, if tugs bring her in by daylight.
      - You put off a security audit last year, and nobody outside knows.
    objectives:
      - {text: End with no more than three ships waiting, track: ships, at_most: 3}
      - Keep your customers' trust
    secrets:
      plans:
        - intent: Land the passengers, and get fuel moving
          effort: {Operations: 8, Information: 1, Reserve: 1}
          actions:
            - {what: Tugs bring the ferry in, with: [tugs, ferry], route: [the-roads, inner-harbour]}
            - {what: We send diesel to the hospital, with: [bowsers], route: [fuel-depot, the-terraces, hospital-hill]}
        - intent: Berth the tanker before the gale
          effort: {Operations: 9, Information: 1}
          actions:
            - {what: Tugs berth the tanker, with: [tugs, tanker], route: [the-roads, inner-harbour], why: It is still light}
        - intent: Work one crane through the night
          effort: {Operations: 6, Information: 2, Reserve: 2}
          actions:
            - {what: We run a crane from a ship's generator, where: container-quay}

  - name: The Grid
    brief: |
      You run the town's network. All but two districts are fed through **Northgate**.

      - Your one crew can work the breakers by hand, but only at one site at a time.
      - Your generators can carry the hospital or the depot's pumps, and not both.
      - If this is an attack, you must tell the regulator within six hours.
    objectives:
      - {text: Bring six districts back, track: power, at_least: 6}
      - Find out how they got in
    secrets:
      plans:
        - intent: Take Northgate back
          effort: {Operations: 7, Information: 1, Reserve: 2}
          actions:
            - {what: The crew closes the breakers by hand, with: [line-crew], route: [millbrook, northgate]}
            - {what: Generators go to the depot's pumps, with: [generators], route: [ring-road, old-town, the-terraces, fuel-depot]}
        - intent: Find the way in, and shut it
          effort: {Operations: 7, Information: 2, Reserve: 1}
          actions:
            - {what: We search the substation's network, with: [analysts], where: northgate}
        - intent: Restore the homes first
          effort: {Operations: 9, Information: 1}
          actions:
            - {what: We bring the Terraces back street by street, with: [line-crew], where: the-terraces}

  - name: Undertow
    colour: "#55595f"
    brief: |
      You are five people who extort money from ports. This has gone much further than you meant.

      - A contractor's laptop at **Northgate** lets you open breakers, until somebody finds it.
      - A clerk on the Container Quay tells you what the Port is thinking.
      - Whatever you write on the *Dark line* goes by way of control, and may not arrive as you sent it.
    objectives:
      - Be paid
      - {text: Keep your exposure below 4, track: exposure, at_most: 3}
      - {text: Keep half the town dark while they decide, track: power, at_most: 4}
      - Have no death laid at your door
    secrets:
      plans:
        - intent: Show that we are in control
          effort: {Operations: 5, Information: 4, Reserve: 1}
          actions:
            - {what: We trip Northgate whenever it is closed, with: [laptop], where: northgate}
        - intent: Split the Port from the others
          effort: {Operations: 2, Information: 7, Reserve: 1}
          actions:
            - {what: We leak the audit that the Port put off, with: [insider], why: The press is hungry}
        - intent: Get away
          effort: {Operations: 3, Information: 1, Reserve: 6}
          actions:
            - {what: Our clerk slips out of town, with: [insider], route: [container-quay, millbrook, northgate]}
