# A sketch in yards, with north at the top. `worth` guides the bots, and is no part of the rules.
map:
  kind: zones
  width: 4800
  height: 3700
  unit: yards
  places:
    - {id: merbe-braine, name: Merbe-Braine, at: [750, 620], terrain: town, adjacent: [allied-right, mont-saint-jean]}
    - {id: mont-saint-jean, name: Mont-Saint-Jean, at: [2150, 330], terrain: town, traits: {worth: 2}, adjacent: [merbe-braine, allied-right, crossroads, allied-left]}
    - {id: allied-right, name: Western ridge, at: [1400, 1050], terrain: hill, adjacent: [merbe-braine, mont-saint-jean, crossroads, hougoumont, valley]}
    - {id: crossroads, name: The crossroads, at: [2150, 900], terrain: hill, traits: {worth: 3}, adjacent: [mont-saint-jean, allied-right, allied-left, la-haye-sainte]}
    - {id: allied-left, name: Eastern ridge, at: [2900, 900], terrain: hill, adjacent: [mont-saint-jean, crossroads, la-haye-sainte, battery-spur, papelotte]}
    - {id: hougoumont, name: Hougoumont, at: [850, 1750], terrain: town, traits: {worth: 1}, adjacent: [allied-right, valley, french-left]}
    - {id: valley, name: The valley, at: [1550, 1700], adjacent: [allied-right, hougoumont, la-haye-sainte, french-left, belle-alliance]}
    - {id: la-haye-sainte, name: La Haye Sainte, at: [2130, 1450], terrain: town, traits: {worth: 2}, adjacent: [crossroads, allied-left, valley, battery-spur, belle-alliance]}
    - {id: battery-spur, name: The gun line, at: [2800, 1650], terrain: hill, adjacent: [allied-left, la-haye-sainte, papelotte, belle-alliance, french-right]}
    - {id: papelotte, name: Papelotte, at: [3620, 1200], terrain: town, traits: {worth: 1}, adjacent: [allied-left, battery-spur, french-right, paris-wood]}
    - {id: french-left, name: French left, at: [1300, 2450], adjacent: [hougoumont, valley, belle-alliance, rossomme]}
    - {id: belle-alliance, name: La Belle Alliance, at: [2180, 2300], terrain: hill, traits: {worth: 4}, adjacent: [valley, la-haye-sainte, battery-spur, french-left, french-right, rossomme, plancenoit]}
    - {id: french-right, name: French right, at: [3050, 2250], adjacent: [battery-spur, papelotte, belle-alliance, plancenoit, paris-wood]}
    - {id: paris-wood, name: Paris Wood, at: [4200, 2150], terrain: woods, adjacent: [papelotte, french-right, plancenoit]}
    - {id: plancenoit, name: Plancenoit, at: [3200, 3000], terrain: town, traits: {worth: 3}, adjacent: [belle-alliance, french-right, paris-wood, rossomme]}
    - {id: rossomme, name: Rossomme, at: [2100, 3150], adjacent: [french-left, belle-alliance, plancenoit]}
    - {id: wavre-road, name: The road from Wavre, box: true, adjacent: [paris-wood]}
  features:
    - {kind: hill, points: [[950, 1200], [1150, 850], [2100, 680], [3100, 680], [3500, 850], [3200, 1100], [2200, 1130], [1400, 1330]]}
    - {kind: hill, points: [[1000, 2500], [1500, 2200], [2200, 2050], [2550, 1500], [3000, 1480], [3350, 2100], [3100, 2480], [2100, 2600], [1300, 2720]]}
    - {kind: woods, points: [[3900, 1850], [4400, 1700], [4750, 1950], [4700, 2500], [4250, 2600], [3900, 2350]]}
    - {kind: woods, points: [[650, 1900], [1050, 1900], [1080, 2200], [700, 2230]]}
    - {kind: woods, name: Forest of Soignes, points: [[2600, 0], [4200, 0], [4000, 260], [3300, 380], [2750, 240]]}
    - {kind: river, name: Lasne, points: [[2900, 3650], [3500, 3300], [4100, 3050], [4800, 2850]]}
    - {kind: road, points: [[2100, 0], [2150, 330], [2150, 900], [2130, 1450], [2180, 2300], [2100, 3150], [2050, 3700]]}
    - {kind: road, points: [[2150, 330], [1250, 1000], [550, 1650], [0, 2200]]}
    - {kind: road, points: [[0, 750], [750, 620], [1400, 1050], [2150, 900], [2900, 900], [3700, 800], [4800, 550]]}
    - {kind: road, points: [[2180, 2300], [3200, 3000], [4200, 2150], [4800, 1900]]}
    - {kind: label, name: To Brussels, points: [[1750, 90]]}
    - {kind: label, name: To Charleroi, points: [[1650, 3620]]}
    - {kind: label, name: To Wavre, points: [[4500, 470]]}
