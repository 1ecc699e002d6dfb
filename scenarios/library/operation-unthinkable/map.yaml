# A sketch in kilometres, with north at the top.
map:
  kind: zones
  width: 1400
  height: 720
  unit: km
  places:
    - {id: rhine, name: Rhine, at: [143, 494], adjacent: [ems]}
    - {id: ems, name: Ems, at: [194, 316], adjacent: [rhine, weser]}
    - {id: weser, name: Weser, at: [333, 383], adjacent: [ems, elbe]}
    - {id: elbe, name: Elbe, at: [496, 339], adjacent: [weser, oder]}
    - {id: oder, name: Oder, at: [707, 366], adjacent: [elbe, vistula]}
    - {id: vistula, name: Vistula, at: [1027, 316], adjacent: [oder, bug]}
    - {id: bug, name: Bug, at: [1285, 388], adjacent: [vistula]}
    - {id: western-commanders, name: Western commanders, box: true}
    - {id: soviet-commanders, name: Soviet commanders, box: true}
  features:
    - {kind: sea, name: North Sea, points: [[0, 0], [279, 0], [299, 111], [299, 169], [275, 205], [238, 189], [177, 200], [184, 228], [102, 222], [17, 272], [0, 344]]}
    - {kind: sea, name: Baltic Sea, points: [[354, 0], [1129, 0], [1054, 53], [1020, 109], [983, 117], [959, 109], [942, 64], [823, 94], [789, 128], [666, 164], [605, 89], [517, 135], [435, 159], [445, 113], [374, 100]]}
    - {kind: river, points: [[252, 716], [269, 655], [256, 599], [231, 603], [211, 559], [167, 495], [152, 441], [143, 415], [109, 394], [0, 388]]}
    - {kind: river, points: [[279, 394], [224, 377], [199, 346], [189, 300], [197, 244], [184, 228]]}
    - {kind: river, points: [[367, 500], [350, 442], [331, 366], [301, 345], [320, 278], [292, 258], [275, 205]]}
    - {kind: river, points: [[728, 594], [678, 561], [628, 483], [578, 426], [554, 393], [486, 363], [513, 294], [493, 266], [374, 208], [299, 169]]}
    - {kind: river, points: [[938, 616], [911, 525], [853, 476], [789, 414], [697, 370], [687, 313], [656, 281], [687, 219], [666, 164]]}
    - {kind: river, points: [[979, 610], [1050, 594], [1173, 524], [1180, 427], [1124, 350], [1034, 319], [959, 266], [928, 250], [969, 211], [983, 117]]}
    - {kind: river, points: [[1367, 605], [1333, 505], [1295, 427], [1302, 369], [1235, 334], [1204, 302], [1125, 322]]}
    - {kind: label, name: Hamburg, points: [[408, 194]]}
    - {kind: label, name: Berlin, points: [[605, 311]]}
    - {kind: label, name: Frankfurt, points: [[320, 587]]}
    - {kind: label, name: Prague, points: [[675, 605]]}
    - {kind: label, name: Warsaw, points: [[1163, 366]]}
    - {kind: label, name: Kraków, points: [[1050, 616]]}
    - {kind: label, name: Danzig, points: [[925, 128]]}
