name: Tanks without infantry
company: tank
commander: III
vehicles: magach
support:
  - {unit: 120mm-mortars, guns: 3}
  - {unit: artillery, type: 155mm-m50}
