name: Mechanised company with armour
company: mechanised-rifle
commander: IV
vehicles: {m3-half-track: 18}
support:
  - mobile-anti-tank
  - {unit: reconnaissance, from: brigade, type: m3-half-track}
  - {unit: tank-platoon, type: shot}
  - {unit: artillery, type: 105mm-priest, guns: 4}
