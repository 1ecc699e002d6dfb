name: Reservists in trucks
company: rifle
troops: reserves
vehicles: truck
support:
  - engineers
  - {unit: 81mm-mortars, guns: 2, on_table: true}
  - {unit: anti-tank, type: m3-90mm}
