# The special cards. Cards for platoons, Big Men, observers and guns are made from each force.
decks:
  - id: game
    name: the game deck
    cards:
      - {id: time-out, name: Time Out, text: The turn ends. Cards that have not come up miss their go.}
      - {id: idf-blinds, name: IDF Blinds, text: "Each IDF blind may move, spot or show what it hides."}
      - {id: opponent-blinds, name: Red Blinds, text: "Each Red blind may move, spot or show what it hides."}
      - {id: idf-armoured-bonus-move, name: IDF Armoured Bonus Move, text: The tanks of one platoon make an extra move.}
      - {id: idf-armoured-bonus-fire, name: IDF Armoured Bonus Fire, text: One tank takes one extra aimed shot.}
      - {id: idf-vehicle-breakdown, name: IDF Vehicle Breakdown, text: "The opponent picks an IDF vehicle, which may break down."}
      - {id: idf-dynamic-leader, name: IDF Dynamic Leader, text: "One Big Man acts, as if his own card had come up."}
      - {id: idf-reconnaissance-bonus-move, name: IDF Reconnaissance Bonus Move, text: Every reconnaissance unit may make an extra move.}
      - {id: idf-rapid-deployment, name: IDF Rapid Deployment, text: "One blind, or one platoon's tanks or half-tracks, makes an extra move."}
      - {id: idf-rally, name: IDF Rally, text: "One squad, team or crew sheds Shock."}
