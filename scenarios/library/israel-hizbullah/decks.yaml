decks:
  - id: events
    name: the event deck
    cards:
      - id: israeli-target
        name: High Value Target
        text: A senior Israeli intelligence officer is on holiday in Europe. Killing him would give Hizbullah 2 support.
        traits: {hunter: hizbullah, support: 2}
      - id: hizbullah-target
        name: High Value Target
        text: Israel has found one of Hizbullah's leaders. Killing him would give Israel 1 support, and disrupt Hizbullah.
        traits: {hunter: israel, support: 1, disrupts: true}
      - id: weapons-delivery
        name: Weapons Delivery
        copies: 2
        text: A major weapon is on its way from Iran and Syria. Hizbullah gains it unless it is stopped this turn.
        traits: {delivery: true}
      - id: combat-llamas
        name: Combat Llamas
        text: Pack animals get the commandos through. Israeli special operations have +1 this turn.
        traits: {favours: special-operation}
      - id: fleeting-opportunity
        name: Fleeting Opportunity
        text: Fortune favours the quick. This turn's first military action has +1.
        traits: {favours: first-military-action}
      - id: posing-as-tourist
        name: Posing as Tourist
        text: An agent has slipped in on a holiday visa. Hizbullah has +1 on a limited attack inside Israel this turn.
        traits: {favours: attack-in-israel}
      - id: political-pressures
        name: Political Pressures
        text: The public wants something done. A side that takes no limited kinetic action this turn loses 1 support.
        traits: {pressure: true}
      - id: quiet-times
        name: Quiet Times
        copies: 2
        text: Nothing out of the ordinary happens.
      - id: border-clash
        name: Border Clash
        copies: 2
        text: After the first, war costs nothing this turn and Lebanon has an extra action. The second starts the war.
        traits: {border_clash: true}

  - id: factions
    name: the Lebanese factions
    cards:
      - id: national-unity
        name: National Unity
        copies: 3
        text: The government. Do what serves all Lebanese.
      - id: free-patriotic-movement
        name: Free Patriotic Movement
        copies: 2
        text: Christian, March 8. Keep Christian areas from harm, back Hizbullah politically, and press for a ceasefire.
      - id: amal
        name: Amal
        copies: 2
        text: Shiite, March 8. Back Hizbullah with words or with militia, and urge de-escalation.
        traits: {militia: true}
      - id: future-movement
        name: Future Movement
        copies: 2
        text: Sunni, March 14. Keep Sunni areas from harm, weaken Hizbullah and March 8, and press for a ceasefire.
      - id: lebanese-forces
        name: Lebanese Forces
        text: Christian, March 14. Keep Christian areas from harm, weaken Hizbullah and March 8, and press for a ceasefire.
      - id: phalange
        name: Phalange
        text: Christian, March 14. Keep Christian areas from harm, weaken Hizbullah and March 8, and press for a ceasefire.
      - id: progressive-socialists
        name: Progressive Socialist Party
        text: Druze, in neither camp. Keep Druze areas from harm, and press for a ceasefire.

  # A house deck: the published cards are pictures.
  - id: narratives
    name: the narrative deck
    cards:
      - {id: broken-bridge, name: A broken bridge}
      - {id: crowded-shelter, name: A crowded shelter}
      - {id: white-flag, name: A white sheet tied to a car}
      - {id: funeral, name: A funeral procession}
      - {id: burning-tanks, name: Fuel tanks burning at night}
      - {id: phone-video, name: A shaky video on a phone}
      - {id: empty-beach, name: An empty beach in August}
      - {id: lectern, name: A lectern crowded with microphones}
      - {id: olive-grove, name: A scorched olive grove}
      - {id: bread-queue, name: A queue for bread}
      - {id: evacuation-ship, name: Foreigners boarding a ship}
      - {id: blue-helmet, name: A blue helmet in the dust}
      - {id: tunnel, name: The mouth of a tunnel}
      - {id: hospital, name: A hospital running on its generator}
      - {id: reservist, name: A reservist saying goodbye}
      - {id: leaflets, name: Leaflets falling on a street}
