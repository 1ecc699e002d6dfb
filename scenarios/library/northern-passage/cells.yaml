# Only a cell and control see its brief. Its `plans` are the orders that a bot hands in for it.
seats:
  - name: Sealane League
    colour: "#2456a6"
    brief: |
      You command the convoy and its two frigates. Landfall is about **700 nautical miles** away, so
      you can spare little for a detour.

      - Your radar sees 60 miles. Your sonar hears 90, but can't say what it hears.
      - The Coast Watch sees much farther. Ask it to pass you its contacts.
      - A frigate that sails by itself may be taken for the convoy.
    objectives:
      - {text: Bring Amber to Landfall, piece: amber, at: [landfall]}
      - {text: Bring Juniper to Landfall, piece: juniper, at: [landfall]}
      - Do not fire first
    secrets:
      plans:
        - intent: Start on the direct track, with a picket to the north
          orders:
            - {what: The convoy sails east, with: [amber, juniper, steadfast], route: [66.2N 4.2W]}
            - {what: Lantern scouts ahead, with: [lantern], route: [67.7N 1.5W]}
        - intent: Bend south in the dark
          orders:
            - {what: The convoy keeps south of the direct track, with: [amber, juniper, steadfast], route: [66.9N 3.8E]}
            - {what: Lantern draws attention to the north, with: [lantern], route: [69.3N 4E]}
        - intent: Get under the Watch's radar
          orders:
            - {what: The convoy makes for Lofoten, with: [amber, juniper, steadfast], route: [68.3N 10.8E]}
            - {what: Lantern rejoins, with: [lantern], route: [68.9N 10E]}
        - intent: Run up the coast
          orders:
            - {what: All ships run for the pilots, with: [amber, juniper, steadfast, lantern], route: [69.3N 14E, landfall]}

  - name: Coast Watch
    colour: "#2e7d32"
    brief: |
      You watch the Norwegian Sea for your ally, with one aircraft, one corvette and a radar station.

      - Petrel's radar sees **150 nautical miles**. The station sees 200, but not what a thing is.
      - The League sees your contacts only if you pass them on, and you don't see its ships.
      - The station's true range is a secret. Think before you name it as a source.
    objectives:
      - Find the Compact's frigate before it finds the convoy
      - {text: Keep Tension below 5, track: tension, at_most: 4}
    secrets:
      plans:
        - intent: Look north, where they must come from
          orders:
            - {what: Petrel searches the northern approach, with: [petrel], route: [70.5N 8E]}
        - intent: Clear the middle of the passage
          orders:
            - {what: Petrel searches ahead of the convoy, with: [petrel], route: [68.8N 5E]}
            - {what: Tern puts to sea, with: [tern], route: [69.6N 12.5E]}
        - intent: Cover the last leg
          orders:
            - {what: Petrel circles off Lofoten, with: [petrel], route: [69.2N 11E]}
        - intent: Bring them in
          orders:
            - {what: Tern leads the way in, with: [tern], route: [69.8N 15.8E]}

  - name: Boreal Compact
    colour: "#b3261e"
    brief: |
      You must find two merchant ships in a very large sea, and put a warship within **20 nautical
      miles** of them.

      - Skua's radar sees 150 miles. Narwhal hears 90, and is hard to hear.
      - The trawler Marta reports to you, but she has only her lookouts.
      - Once in the game, you may order a decoy that sounds like a submarine.
    objectives:
      - {text: Keep Amber from Landfall, piece: amber, at: [landfall], avoid: true}
      - {text: Keep Juniper from Landfall, piece: juniper, at: [landfall], avoid: true}
      - Keep Narwhal from being identified
    secrets:
      plans:
        - intent: Lay a line across the direct track
          orders:
            - {what: Skua searches to the south-west, with: [skua], route: [67.6N 3W]}
            - {what: The squadron comes south, with: [halberd, sleet], route: [70N 6E]}
            - {what: Marta fishes on the convoy's likely track, with: [marta], route: [66.3N 4.5W]}
        - intent: Hold whatever has been found
          orders:
            - {what: Skua follows the track east, with: [skua], route: [68N 3E]}
            - {what: Narwhal listens in the middle of the passage, with: [narwhal], route: [67.6N 4E]}
            - {what: The squadron closes, with: [halberd, sleet], route: [69N 6E]}
        - intent: Get between the convoy and the coast
          orders:
            - {what: The squadron bars the way, with: [halberd, sleet], route: [68.5N 11E]}
            - {what: Skua shadows, with: [skua], route: [68.5N 8.5E]}
        - intent: Stop them short of the pilots
          orders:
            - {what: Halberd challenges the leading ship, with: [halberd], route: [69.6N 15E]}
