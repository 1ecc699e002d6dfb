name: Paratroops on foot
company: paratroop
support:
  - mmg-platoon
  - 120mm-mortars
  - {unit: anti-tank, type: ss-11, on_table: false}
  - {unit: air-support, type: vautour}
