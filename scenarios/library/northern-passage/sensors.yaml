# Ranges are in nautical miles, and chances in per cent. All are invented.
detection:
  signatures:
    large: [merchant-ship]
    small: [frigate, corvette, trawler]
    submerged: [submarine]
    airborne: [patrol-aircraft]
  sensors:
    - id: lookouts
      name: Lookouts
      carried_by: [frigate, corvette, trawler, merchant-ship]
      range: 15
      chances: {large: 95, small: 90}
      detail: identified
      confidence: certain
    - id: ship-radar
      name: Ship's radar
      carried_by: [frigate, corvette]
      range: 60
      chances: {large: 85, small: 70, airborne: 90}
    - id: air-radar
      name: Airborne radar
      carried_by: [patrol-aircraft]
      range: 150
      chances: {large: 80, small: 60, airborne: 50, submerged: 5}
    - id: shore-radar
      name: Shore radar
      carried_by: [radar-station]
      range: 200
      chances: {large: 55, small: 40, airborne: 80}
      detail: unknown
    - id: sonar
      name: Towed sonar
      carried_by: [frigate, submarine]
      range: 90
      chances: {large: 70, small: 45, submerged: 30}
      detail: unknown
      confidence: possible
