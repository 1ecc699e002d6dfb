# An invented table of six feet by four, in tenths of an inch, with north at the top.
map:
  kind: table
  width: 720
  height: 480
  unit: inches
  scale: 10
  places:
    - {id: village, name: The village, at: [480, 240], terrain: town}
    - {id: ridge, name: The ridge, at: [440, 85], terrain: hill}
    - {id: pump-house, name: The pump house, at: [430, 400], terrain: town}
    - {id: idf-hidden, name: IDF's hidden units, box: true}
    - {id: idf-support, name: IDF's off-table support, box: true}
    - {id: opponent-hidden, name: Red's hidden units, box: true}
    - {id: opponent-support, name: Red's off-table support, box: true}
  features:
    - {kind: hill, points: [[390, 60], [440, 35], [510, 45], [535, 90], [490, 130], [415, 125]]}
    - {kind: hill, name: The knoll, points: [[150, 130], [195, 110], [235, 130], [230, 175], [170, 185]]}
    - {kind: rough, points: [[410, 65], [465, 55], [480, 100], [425, 112]]}
    - {kind: rough, name: Dry wadi, points: [[275, 20], [310, 20], [325, 120], [315, 205], [280, 200], [290, 115]]}
    - {kind: woods, name: Olive grove, points: [[235, 300], [305, 285], [335, 330], [305, 380], [245, 365]]}
    - {kind: woods, name: Date palms, points: [[560, 320], [630, 305], [655, 365], [590, 395]]}
    - {kind: road, points: [[0, 255], [200, 245], [360, 250], [480, 240], [720, 215]]}
    - {kind: road, points: [[480, 240], [465, 330], [430, 400], [420, 480]]}
    - {kind: town, points: [[445, 200], [515, 195], [525, 275], [450, 285]]}
    - {kind: town, points: [[405, 378], [455, 375], [458, 422], [408, 425]]}

pieces:
  - {id: hold-village, name: The village, kind: objective, owner: opponent, place: village, traits: {points: 3}}
  - {id: hold-ridge, name: The ridge, kind: objective, owner: opponent, place: ridge, traits: {points: 2}}
  - {id: hold-pump-house, name: The pump house, kind: objective, owner: opponent, place: pump-house, traits: {points: 2}}
