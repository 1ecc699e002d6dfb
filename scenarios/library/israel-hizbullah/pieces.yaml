# Section 2.0. Where the text leaves the zone to the players, the choice is ours.
pieces:
  # Israel
  - {id: armour-1, name: IDF armour 1, kind: armour, owner: israel, place: nahariya}
  - {id: armour-2, name: IDF armour 2, kind: armour, owner: israel, place: safed}
  - {id: armour-3, name: IDF armour 3, kind: armour, owner: israel, place: kiryat-shmona}
  - {id: mechanised-1, name: IDF mechanised infantry, kind: mechanised, owner: israel, place: safed}
  - {id: artillery-1, name: IDF artillery, kind: artillery, owner: israel, place: safed}
  - {id: air-1, name: Strike aircraft 1, kind: air, owner: israel, place: nahariya}
  - {id: uav-1, name: UAV, kind: uav, owner: israel, place: kiryat-shmona}
  - {id: gunboat, name: Gunboat, kind: naval, owner: israel, place: sea}
  - {id: police-1, name: Israeli police 1, kind: police, owner: israel, place: nahariya}
  - {id: israel-medical, name: Israeli medical unit, kind: medical, owner: israel, place: kiryat-shmona}
  - {id: isr-1, name: ISR, kind: bonus, owner: israel, place: tokens}
  - {id: isr-2, name: ISR, kind: bonus, owner: israel, place: tokens}

  # Israel's reserve divisions
  - {id: armour-91, name: 91st Division armour, kind: armour, owner: israel, place: division-91}
  - {id: mechanised-91, name: 91st Division mechanised, kind: mechanised, owner: israel, place: division-91}
  - {id: infantry-91-a, name: 91st Division infantry A, kind: infantry, owner: israel, place: division-91}
  - {id: infantry-91-b, name: 91st Division infantry B, kind: infantry, owner: israel, place: division-91}
  - {id: artillery-91, name: 91st Division artillery, kind: artillery, owner: israel, place: division-91}
  - {id: armour-210, name: 210th Division armour, kind: armour, owner: israel, place: division-210}
  - {id: mechanised-210-a, name: 210th Division mechanised A, kind: mechanised, owner: israel, place: division-210}
  - {id: mechanised-210-b, name: 210th Division mechanised B, kind: mechanised, owner: israel, place: division-210}
  - {id: infantry-210, name: 210th Division infantry, kind: infantry, owner: israel, place: division-210}
  - {id: artillery-210, name: 210th Division artillery, kind: artillery, owner: israel, place: division-210}
  - {id: armour-319-a, name: 319th Division armour A, kind: armour, owner: israel, place: division-319}
  - {id: armour-319-b, name: 319th Division armour B, kind: armour, owner: israel, place: division-319}
  - {id: mechanised-319-a, name: 319th Division mechanised A, kind: mechanised, owner: israel, place: division-319}
  - {id: mechanised-319-b, name: 319th Division mechanised B, kind: mechanised, owner: israel, place: division-319}
  - {id: paratroops-319, name: 319th Division paratroops, kind: paratroops, owner: israel, place: division-319}

  # Israel's other assets. The box is the cap: four strike aircraft in all, and (house) two of the rest.
  - {id: air-2, name: Strike aircraft 2, kind: air, owner: israel, place: other-assets}
  - {id: air-3, name: Strike aircraft 3, kind: air, owner: israel, place: other-assets}
  - {id: air-4, name: Strike aircraft 4, kind: air, owner: israel, place: other-assets}
  - {id: helicopter-1, name: Attack helicopter 1, kind: helicopter, owner: israel, place: other-assets}
  - {id: helicopter-2, name: Attack helicopter 2, kind: helicopter, owner: israel, place: other-assets}
  - {id: transport-aircraft-1, name: Transport aircraft 1, kind: transport-aircraft, owner: israel, place: other-assets}
  - {id: transport-aircraft-2, name: Transport aircraft 2, kind: transport-aircraft, owner: israel, place: other-assets}
  - {id: transport-helicopter-1, name: Transport helicopter 1, kind: transport-helicopter, owner: israel, place: other-assets}
  - {id: transport-helicopter-2, name: Transport helicopter 2, kind: transport-helicopter, owner: israel, place: other-assets}
  - {id: corvette-1, name: Corvette 1, kind: naval, owner: israel, place: other-assets}
  - {id: corvette-2, name: Corvette 2, kind: naval, owner: israel, place: other-assets}
  - {id: landing-craft-1, name: Landing craft 1, kind: naval, owner: israel, place: other-assets}
  - {id: landing-craft-2, name: Landing craft 2, kind: naval, owner: israel, place: other-assets}
  - {id: police-2, name: Israeli police 2, kind: police, owner: israel, place: other-assets}
  - {id: police-3, name: Israeli police 3, kind: police, owner: israel, place: other-assets}

  # Hizbullah
  - {id: hizbullah-1, name: Hizbullah unit 1, kind: militia, owner: hizbullah, place: naqoura}
  - {id: hizbullah-2, name: Hizbullah unit 2, kind: militia, owner: hizbullah, place: bint-jbeil}
  - {id: hizbullah-3, name: Hizbullah unit 3, kind: militia, owner: hizbullah, place: marjayoun}
  - {id: hizbullah-4, name: Hizbullah unit 4, kind: militia, owner: hizbullah, place: hasbaya}
  - {id: hizbullah-5, name: Hizbullah unit 5, kind: militia, owner: hizbullah, place: south-beirut}
  - {id: hizbullah-6, name: Hizbullah unit 6, kind: militia, owner: hizbullah, place: baalbek}
  - {id: hizbullah-7, name: Hizbullah unit 7, kind: militia, owner: hizbullah, place: hizbullah-reserves}
  - {id: hizbullah-8, name: Hizbullah unit 8, kind: militia, owner: hizbullah, place: hizbullah-reserves}
  - {id: hizbullah-9, name: Hizbullah unit 9, kind: militia, owner: hizbullah, place: hizbullah-reserves}
  - {id: hizbullah-10, name: Hizbullah unit 10, kind: militia, owner: hizbullah, place: hizbullah-reserves}
  - {id: hizbullah-11, name: Hizbullah unit 11, kind: militia, owner: hizbullah, place: hizbullah-reserves}
  - {id: hizbullah-12, name: Hizbullah unit 12, kind: militia, owner: hizbullah, place: hizbullah-reserves}
  - {id: hizbullah-13, name: Hizbullah unit 13, kind: militia, owner: hizbullah, place: hizbullah-reserves}
  - {id: hizbullah-14, name: Hizbullah unit 14, kind: militia, owner: hizbullah, place: hizbullah-reserves}
  - {id: hizbullah-15, name: Hizbullah unit 15, kind: militia, owner: hizbullah, place: hizbullah-reserves}
  - {id: hizbullah-16, name: Hizbullah unit 16, kind: militia, owner: hizbullah, place: hizbullah-reserves}
  - {id: hizbullah-17, name: Hizbullah unit 17, kind: militia, owner: hizbullah, place: hizbullah-reserves}
  - {id: hizbullah-18, name: Hizbullah unit 18, kind: militia, owner: hizbullah, place: hizbullah-reserves}
  - {id: fortification-1, name: Fortification, kind: bonus, owner: hizbullah, place: tokens}
  - {id: fortification-2, name: Fortification, kind: bonus, owner: hizbullah, place: tokens}
  - {id: concealment-1, name: Concealment, kind: bonus, owner: hizbullah, place: tokens}
  - {id: concealment-2, name: Concealment, kind: bonus, owner: hizbullah, place: tokens}
  - {id: motivation-1, name: Motivation, kind: bonus, owner: hizbullah, place: tokens}

  # Lebanon
  - {id: army-1, name: Lebanese infantry 1, kind: infantry, owner: lebanon, place: west-beirut}
  - {id: army-2, name: Lebanese infantry 2, kind: infantry, owner: lebanon, place: sidon}
  - {id: army-3, name: Lebanese infantry 3, kind: infantry, owner: lebanon, place: zahle}
  - {id: fire-fighters, name: Fire-fighters, kind: fire-fighters, owner: lebanon, place: east-beirut}
  - {id: lebanon-medical, name: Lebanese medical unit, kind: medical, owner: lebanon, place: west-beirut}
  - {id: clergy-1, name: Religious leader 1, kind: religious-leader, owner: lebanon, place: east-beirut}
  - {id: clergy-2, name: Religious leader 2, kind: religious-leader, owner: lebanon, place: west-beirut}

  # Neutrals
  - {id: media, name: Media, kind: media, place: west-beirut}
  - {id: unifil-naqoura, name: UNIFIL in Naqoura, kind: observers, place: naqoura}
  - {id: unifil-bint-jbeil, name: UNIFIL in Bint Jbeil, kind: observers, place: bint-jbeil}
  - {id: unifil-marjayoun, name: UNIFIL in Marjayoun, kind: observers, place: marjayoun}
  - {id: unifil-hasbaya, name: UNIFIL in Hasbaya, kind: observers, place: hasbaya}
  - {id: camp-south-beirut, name: Palestinian camp in South Beirut, kind: camp, place: south-beirut}
  - {id: camp-sidon, name: Palestinian camp in Sidon, kind: camp, place: sidon}
  - {id: camp-tyre, name: Palestinian camp in Tyre, kind: camp, place: tyre}

  # Civilians
  - {id: civilians-akkar-1, name: Civilians of Akkar, kind: civilians, place: akkar}
  - {id: civilians-tripoli-1, name: Civilians of Tripoli, kind: civilians, place: tripoli}
  - {id: civilians-tripoli-2, name: Civilians of Tripoli, kind: civilians, place: tripoli}
  - {id: civilians-batroun-1, name: Civilians of Batroun and Bsharri, kind: civilians, place: batroun}
  - {id: civilians-jounieh-1, name: Civilians of Jounieh and Jbeil, kind: civilians, place: jounieh}
  - {id: civilians-east-beirut-1, name: Civilians of East Beirut, kind: civilians, place: east-beirut}
  - {id: civilians-east-beirut-2, name: Civilians of East Beirut, kind: civilians, place: east-beirut}
  - {id: civilians-west-beirut-1, name: Civilians of West Beirut, kind: civilians, place: west-beirut}
  - {id: civilians-west-beirut-2, name: Civilians of West Beirut, kind: civilians, place: west-beirut}
  - {id: civilians-south-beirut-1, name: Civilians of South Beirut, kind: civilians, place: south-beirut}
  - {id: civilians-south-beirut-2, name: Civilians of South Beirut, kind: civilians, place: south-beirut}
  - {id: civilians-chouf-1, name: Civilians of Chouf, kind: civilians, place: chouf}
  - {id: civilians-sidon-1, name: Civilians of Sidon, kind: civilians, place: sidon}
  - {id: civilians-sidon-2, name: Civilians of Sidon, kind: civilians, place: sidon}
  - {id: civilians-jezzine-1, name: Civilians of Jezzine, kind: civilians, place: jezzine}
  - {id: civilians-nabatieh-1, name: Civilians of Nabatieh, kind: civilians, place: nabatieh}
  - {id: civilians-tyre-1, name: Civilians of Tyre, kind: civilians, place: tyre}
  - {id: civilians-tyre-2, name: Civilians of Tyre, kind: civilians, place: tyre}
  - {id: civilians-hermel-1, name: Civilians of Hermel, kind: civilians, place: hermel}
  - {id: civilians-baalbek-1, name: Civilians of Baalbek, kind: civilians, place: baalbek}
  - {id: civilians-baalbek-2, name: Civilians of Baalbek, kind: civilians, place: baalbek}
  - {id: civilians-zahle-1, name: Civilians of Zahle, kind: civilians, place: zahle}
  - {id: civilians-zahle-2, name: Civilians of Zahle, kind: civilians, place: zahle}
  - {id: civilians-west-bekaa-1, name: Civilians of West Bekaa, kind: civilians, place: west-bekaa}
  - {id: civilians-naqoura-1, name: Civilians of Naqoura, kind: civilians, place: naqoura}
  - {id: civilians-bint-jbeil-1, name: Civilians of Bint Jbeil, kind: civilians, place: bint-jbeil}
  - {id: civilians-marjayoun-1, name: Civilians of Marjayoun, kind: civilians, place: marjayoun}
  - {id: civilians-hasbaya-1, name: Civilians of Hasbaya, kind: civilians, place: hasbaya}
  - {id: civilians-nahariya-1, name: Civilians of Nahariya, kind: civilians, place: nahariya}
  - {id: civilians-nahariya-2, name: Civilians of Nahariya, kind: civilians, place: nahariya}
  - {id: civilians-safed-1, name: Civilians of Safed, kind: civilians, place: safed}
  - {id: civilians-kiryat-shmona-1, name: Civilians of Kiryat Shmona, kind: civilians, place: kiryat-shmona}
  - {id: civilians-haifa-1, name: Civilians of Haifa, kind: civilians, place: haifa}
  - {id: civilians-haifa-2, name: Civilians of Haifa, kind: civilians, place: haifa}
  - {id: civilians-tiberias-1, name: Civilians of Nazareth and Tiberias, kind: civilians, place: tiberias}
