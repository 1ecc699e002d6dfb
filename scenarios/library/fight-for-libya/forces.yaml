# The published set-up. Pieces are named for where they start, since militia may change sides.
pieces:
  - {id: benghazi-militia-1, name: Benghazi militia 1, kind: militia, owner: rebels, place: "1501"}
  - {id: benghazi-militia-2, name: Benghazi militia 2, kind: militia, owner: rebels, place: "1501"}
  - {id: benghazi-militia-3, name: Benghazi militia 3, kind: militia, owner: rebels, place: "1501"}
  - {id: benghazi-militia-4, name: Benghazi militia 4, kind: militia, owner: rebels, place: "1501"}
  - {id: benghazi-militia-5, name: Benghazi militia 5, kind: militia, owner: rebels, place: "1501"}
  - {id: benghazi-militia-6, name: Benghazi militia 6, kind: militia, owner: rebels, place: "1501"}

  - {id: tobruk-militia-1, name: Tobruk militia 1, kind: militia, owner: rebels, place: "2002"}
  - {id: tobruk-militia-2, name: Tobruk militia 2, kind: militia, owner: rebels, place: "2002"}
  - {id: tobruk-militia-3, name: Tobruk militia 3, kind: militia, owner: rebels, place: "2002"}
  - {id: tobruk-militia-4, name: Tobruk militia 4, kind: militia, owner: rebels, place: "2002"}
  - {id: tobruk-militia-5, name: Tobruk militia 5, kind: militia, owner: rebels, place: "2002"}
  - {id: tobruk-militia-6, name: Tobruk militia 6, kind: militia, owner: rebels, place: "2002"}

  - {id: tripoli-army-1, name: Tripoli army 1, kind: army, owner: gaddafi, place: "0601"}
  - {id: tripoli-army-2, name: Tripoli army 2, kind: army, owner: gaddafi, place: "0601"}
  - {id: tripoli-army-3, name: Tripoli army 3, kind: army, owner: gaddafi, place: "0601"}
  - {id: tripoli-army-4, name: Tripoli army 4, kind: army, owner: gaddafi, place: "0601"}
  - {id: tripoli-militia-1, name: Tripoli militia 1, kind: militia, owner: gaddafi, place: "0601"}
  - {id: tripoli-militia-2, name: Tripoli militia 2, kind: militia, owner: gaddafi, place: "0601"}
  - {id: tripoli-militia-3, name: Tripoli militia 3, kind: militia, owner: gaddafi, place: "0601"}
  - {id: tripoli-militia-4, name: Tripoli militia 4, kind: militia, owner: gaddafi, place: "0601"}
  - {id: tripoli-militia-5, name: Tripoli militia 5, kind: militia, owner: gaddafi, place: "0601"}

  - {id: ghadamis-army-1, name: Ghadamis army 1, kind: army, owner: gaddafi, place: "0104"}
  - {id: ghadamis-army-2, name: Ghadamis army 2, kind: army, owner: gaddafi, place: "0104"}
  - {id: ghadamis-army-3, name: Ghadamis army 3, kind: army, owner: gaddafi, place: "0104"}
  - {id: ghadamis-militia-1, name: Ghadamis militia 1, kind: militia, owner: gaddafi, place: "0104"}
  - {id: ghadamis-militia-2, name: Ghadamis militia 2, kind: militia, owner: gaddafi, place: "0104"}
  - {id: ghadamis-militia-3, name: Ghadamis militia 3, kind: militia, owner: gaddafi, place: "0104"}
  - {id: ghadamis-militia-4, name: Ghadamis militia 4, kind: militia, owner: gaddafi, place: "0104"}
  - {id: ghadamis-militia-5, name: Ghadamis militia 5, kind: militia, owner: gaddafi, place: "0104"}

  - {id: adiri-army-1, name: Adiri army 1, kind: army, owner: gaddafi, place: "0608"}
  - {id: adiri-militia-1, name: Adiri militia 1, kind: militia, owner: gaddafi, place: "0608"}
  - {id: adiri-militia-2, name: Adiri militia 2, kind: militia, owner: gaddafi, place: "0608"}
  - {id: adiri-militia-3, name: Adiri militia 3, kind: militia, owner: gaddafi, place: "0608"}
  - {id: adiri-militia-4, name: Adiri militia 4, kind: militia, owner: gaddafi, place: "0608"}
  - {id: adiri-militia-5, name: Adiri militia 5, kind: militia, owner: gaddafi, place: "0608"}
