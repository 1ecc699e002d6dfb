map:
  kind: zones
  width: 1600
  height: 1100
  places:
    - name: Northgate
      at: [260, 140]
      terrain: rough
      outline: [[0, 0], [540, 0], [560, 150], [500, 300], [240, 320], [0, 280]]
    - name: Ring Road
      at: [820, 130]
      outline: [[540, 0], [1120, 0], [1090, 140], [1110, 270], [820, 290], [500, 300], [560, 150]]
    - name: Hospital Hill
      at: [1360, 150]
      terrain: hill
      outline: [[1120, 0], [1600, 0], [1600, 330], [1340, 320], [1110, 270], [1090, 140]]
    - name: Millbrook
      at: [230, 450]
      terrain: town
      outline: [[0, 280], [240, 320], [500, 300], [480, 450], [500, 600], [250, 620], [0, 590]]
    - name: Old Town
      at: [790, 420]
      terrain: town
      outline: [[500, 300], [820, 290], [1110, 270], [1090, 430], [1110, 590], [960, 560], [790, 545], [630, 565], [500, 600], [480, 450]]
    - name: The Terraces
      at: [1350, 460]
      terrain: town
      outline: [[1110, 270], [1340, 320], [1600, 330], [1600, 620], [1350, 610], [1110, 590], [1090, 430]]
    - name: Container Quay
      at: [240, 740]
      outline: [[0, 590], [250, 620], [500, 600], [490, 730], [560, 850], [420, 880], [200, 860], [0, 900]]
    - name: Inner Harbour
      at: [810, 700]
      terrain: sea
      outline: [[500, 600], [630, 565], [790, 545], [960, 560], [1110, 590], [1130, 720], [1060, 850], [560, 850], [490, 730]]
    - name: Fuel Depot
      at: [1360, 740]
      outline: [[1110, 590], [1350, 610], [1600, 620], [1600, 850], [1420, 890], [1220, 870], [1060, 850], [1130, 720]]
    - name: The Roads
      at: [810, 970]
      terrain: sea
      outline: [[0, 900], [200, 860], [420, 880], [560, 850], [1060, 850], [1220, 870], [1420, 890], [1600, 850], [1600, 1100], [0, 1100]]
  links:
    - [Northgate, Ring Road, Hospital Hill, The Terraces, Fuel Depot, Inner Harbour, Container Quay, Millbrook, Northgate]
    - [Millbrook, Old Town, The Terraces]
    - [Ring Road, Old Town, Inner Harbour, The Roads]
  features:
    - {kind: road, points: [[0, 240], [300, 250], [620, 230], [1000, 225], [1230, 250], [1600, 270]]}
    - {kind: road, points: [[1230, 250], [1190, 420], [1210, 580], [1220, 800]]}
    - {kind: road, points: [[400, 245], [420, 420], [400, 560], [420, 820]]}
    - {kind: road, points: [[400, 560], [620, 515], [790, 500], [980, 520], [1210, 580]]}
    - {kind: river, name: Skerrow Water, points: [[1040, 0], [1010, 110], [1040, 280], [1000, 420], [1020, 572]]}
