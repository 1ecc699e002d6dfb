map:
  kind: zones
  width: 1600
  height: 1100
  places:
    - id: kaldhavn
      name: Kaldhavn
      at: [450, 130]
      terrain: town
      outline: [[0, 0], [850, 0], [830, 270], [700, 300], [600, 250], [520, 290], [380, 280], [220, 220], [90, 230], [0, 170]]
      adjacent: [cape-orn, north-channel, western-approaches]
    - id: cape-orn
      name: Cape Orn
      at: [1150, 130]
      outline: [[850, 0], [1600, 0], [1600, 130], [1450, 190], [1330, 200], [1220, 300], [1120, 320], [980, 260], [830, 270]]
      adjacent: [kaldhavn, north-channel, eastern-approaches]
    - id: western-approaches
      name: Western Approaches
      at: [180, 550]
      terrain: sea
      outline: [[0, 170], [90, 230], [220, 220], [380, 280], [400, 560], [370, 850], [250, 900], [110, 880], [0, 940]]
      adjacent: [kaldhavn, north-channel, south-channel, porto-lume]
    - id: north-channel
      name: North Channel
      at: [790, 380]
      terrain: sea
      outline: [[380, 280], [520, 290], [600, 250], [700, 300], [830, 270], [980, 260], [1120, 320], [1220, 300], [1240, 560], [1150, 560], [1110, 480], [980, 460], [880, 500], [860, 560], [760, 560], [720, 480], [600, 460], [500, 500], [480, 560], [400, 560]]
      adjacent: [kaldhavn, cape-orn, western-approaches, eastern-approaches, south-channel, tessel, gannet-rock]
    - id: tessel
      name: Tessel Isles
      at: [620, 560]
      outline: [[480, 560], [500, 500], [600, 460], [720, 480], [760, 560], [730, 640], [610, 665], [510, 630]]
      adjacent: [north-channel, south-channel]
    - id: gannet-rock
      name: Gannet Rock
      at: [1005, 560]
      terrain: rough
      outline: [[860, 560], [880, 500], [980, 460], [1110, 480], [1150, 560], [1110, 640], [1000, 660], [890, 630]]
      adjacent: [north-channel, south-channel]
    - id: south-channel
      name: South Channel
      at: [810, 745]
      terrain: sea
      outline: [[400, 560], [480, 560], [510, 630], [610, 665], [730, 640], [760, 560], [860, 560], [890, 630], [1000, 660], [1110, 640], [1150, 560], [1240, 560], [1230, 830], [1100, 810], [950, 860], [800, 840], [660, 880], [520, 820], [370, 850]]
      adjacent: [porto-lume, salt-coast, western-approaches, eastern-approaches, north-channel, tessel, gannet-rock]
    - id: eastern-approaches
      name: Eastern Approaches
      at: [1420, 550]
      terrain: sea
      outline: [[1220, 300], [1330, 200], [1450, 190], [1600, 130], [1600, 960], [1480, 900], [1350, 900], [1230, 830], [1240, 560]]
      adjacent: [cape-orn, north-channel, south-channel, salt-coast]
    - id: porto-lume
      name: Porto Lume
      at: [450, 985]
      terrain: town
      outline: [[0, 940], [110, 880], [250, 900], [370, 850], [520, 820], [660, 880], [800, 840], [820, 1100], [0, 1100]]
      adjacent: [salt-coast, south-channel, western-approaches]
    - id: salt-coast
      name: Salt Coast
      at: [1150, 975]
      outline: [[800, 840], [950, 860], [1100, 810], [1230, 830], [1350, 900], [1480, 900], [1600, 960], [1600, 1100], [820, 1100]]
      adjacent: [porto-lume, south-channel, eastern-approaches]
    - {id: tokens, name: Bonuses and chits, box: true}
  features:
    - {kind: sea, points: [[0, 0], [1600, 0], [1600, 1100], [0, 1100]]}
    - {kind: land, points: [[0, 0], [1600, 0], [1600, 130], [1450, 190], [1330, 200], [1220, 300], [1120, 320], [980, 260], [830, 270], [700, 300], [600, 250], [520, 290], [380, 280], [220, 220], [90, 230], [0, 170]]}
    - {kind: land, points: [[0, 940], [110, 880], [250, 900], [370, 850], [520, 820], [660, 880], [800, 840], [950, 860], [1100, 810], [1230, 830], [1350, 900], [1480, 900], [1600, 960], [1600, 1100], [0, 1100]]}
    - {kind: land, points: [[480, 560], [500, 500], [600, 460], [720, 480], [760, 560], [730, 640], [610, 665], [510, 630]]}
    - {kind: land, points: [[860, 560], [880, 500], [980, 460], [1110, 480], [1150, 560], [1110, 640], [1000, 660], [890, 630]]}
    - {kind: label, name: NORVANE, points: [[130, 70]]}
    - {kind: label, name: CALISSA, points: [[130, 1040]]}
