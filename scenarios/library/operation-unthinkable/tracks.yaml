# Troops are in points of our own, and a track's `max` is that nation's full strength.
tracks:
  - id: front
    name: Front line
    start: 3
    min: 0
    max: 6
    labels: {0: Rhine, 1: Ems, 2: Weser, 3: Elbe, 4: Oder, 5: Vistula, 6: Bug}

  # Western Command: what everybody sees
  - {id: uk-troops, name: British troop strength, owner: west, start: 15, min: 0, max: 15}
  - {id: usa-troops, name: American troop strength, owner: west, start: 33, min: 0, max: 33}
  - {id: west-air, name: Western air power, owner: west, start: 8, min: 0, max: 15}
  - {id: west-carried-bid, name: Western carried bid, owner: west, min: 0, bookkeeping: true}
  - {id: west-defensive-turns, name: Western tally of defensive turns, owner: west, min: 0, bookkeeping: true}

  # Western Command: its secrets
  - {id: west-alternate-history, name: Western Alternate History, owner: west, seen_by: [west], min: 0, max: 100}
  - {id: west-alternate-history-maximum, name: Western Alternate History maximum, owner: west, seen_by: [west], min: 0, max: 100, bookkeeping: true}
  - {id: west-alternate-history-exhaustions, name: Western Alternate History exhaustion count, owner: west, seen_by: [west], min: 0, bookkeeping: true}
  - {id: west-initiative, name: Western Initiative, owner: west, seen_by: [west], min: 0, max: 100}
  - {id: west-initiative-maximum, name: Western Initiative maximum, owner: west, seen_by: [west], min: 0, max: 100, bookkeeping: true}
  - {id: west-initiative-exhaustions, name: Western Initiative exhaustion count, owner: west, seen_by: [west], min: 0, bookkeeping: true}
  - {id: west-logistics, name: Western Logistics, owner: west, seen_by: [west], min: 0, max: 100}
  - {id: west-logistics-maximum, name: Western Logistics maximum, owner: west, seen_by: [west], min: 0, max: 100, bookkeeping: true}
  - {id: west-logistics-exhaustions, name: Western Logistics exhaustion count, owner: west, seen_by: [west], min: 0, bookkeeping: true}
  - {id: west-military-capability, name: Western Military Capability, owner: west, seen_by: [west], min: 0, max: 100}
  - {id: west-military-capability-maximum, name: Western Military Capability maximum, owner: west, seen_by: [west], min: 0, max: 100, bookkeeping: true}
  - {id: west-military-capability-exhaustions, name: Western Military Capability exhaustion count, owner: west, seen_by: [west], min: 0, bookkeeping: true}
  - {id: west-political-will, name: Western Political Will, owner: west, seen_by: [west], min: 0, max: 100}
  - {id: west-political-will-maximum, name: Western Political Will maximum, owner: west, seen_by: [west], min: 0, max: 100, bookkeeping: true}
  - {id: west-political-will-exhaustions, name: Western Political Will exhaustion count, owner: west, seen_by: [west], min: 0, bookkeeping: true}
  - {id: west-supply, name: Western supply stockpile, owner: west, seen_by: [west], min: 0}
  - {id: west-supply-bonus, name: Western supply bonus, owner: west, seen_by: [west], min: 0, bookkeeping: true}
  - {id: uk-replacements, name: British replacement reserve, owner: west, seen_by: [west], min: 0}
  - {id: uk-call-ups, name: British tally of call-ups, owner: west, seen_by: [west], min: 0, bookkeeping: true}
  - {id: usa-replacements, name: American replacement reserve, owner: west, seen_by: [west], min: 0}

  # Soviet Command: what everybody sees
  - {id: ussr-troops, name: Soviet troop strength, owner: ussr, start: 60, min: 0, max: 60}
  - {id: ussr-air, name: Soviet air power, owner: ussr, start: 6, min: 0, max: 15}
  - {id: ussr-carried-bid, name: Soviet carried bid, owner: ussr, min: 0, bookkeeping: true}
  - {id: ussr-defensive-turns, name: Soviet tally of defensive turns, owner: ussr, min: 0, bookkeeping: true}

  # Soviet Command: its secrets
  - {id: ussr-alternate-history, name: Soviet Alternate History, owner: ussr, seen_by: [ussr], min: 0, max: 100}
  - {id: ussr-alternate-history-maximum, name: Soviet Alternate History maximum, owner: ussr, seen_by: [ussr], min: 0, max: 100, bookkeeping: true}
  - {id: ussr-alternate-history-exhaustions, name: Soviet Alternate History exhaustion count, owner: ussr, seen_by: [ussr], min: 0, bookkeeping: true}
  - {id: ussr-initiative, name: Soviet Initiative, owner: ussr, seen_by: [ussr], min: 0, max: 100}
  - {id: ussr-initiative-maximum, name: Soviet Initiative maximum, owner: ussr, seen_by: [ussr], min: 0, max: 100, bookkeeping: true}
  - {id: ussr-initiative-exhaustions, name: Soviet Initiative exhaustion count, owner: ussr, seen_by: [ussr], min: 0, bookkeeping: true}
  - {id: ussr-logistics, name: Soviet Logistics, owner: ussr, seen_by: [ussr], min: 0, max: 100}
  - {id: ussr-logistics-maximum, name: Soviet Logistics maximum, owner: ussr, seen_by: [ussr], min: 0, max: 100, bookkeeping: true}
  - {id: ussr-logistics-exhaustions, name: Soviet Logistics exhaustion count, owner: ussr, seen_by: [ussr], min: 0, bookkeeping: true}
  - {id: ussr-military-capability, name: Soviet Military Capability, owner: ussr, seen_by: [ussr], min: 0, max: 100}
  - {id: ussr-military-capability-maximum, name: Soviet Military Capability maximum, owner: ussr, seen_by: [ussr], min: 0, max: 100, bookkeeping: true}
  - {id: ussr-military-capability-exhaustions, name: Soviet Military Capability exhaustion count, owner: ussr, seen_by: [ussr], min: 0, bookkeeping: true}
  - {id: ussr-political-will, name: Soviet Political Will, owner: ussr, seen_by: [ussr], min: 0, max: 100}
  - {id: ussr-political-will-maximum, name: Soviet Political Will maximum, owner: ussr, seen_by: [ussr], min: 0, max: 100, bookkeeping: true}
  - {id: ussr-political-will-exhaustions, name: Soviet Political Will exhaustion count, owner: ussr, seen_by: [ussr], min: 0, bookkeeping: true}
  - {id: ussr-supply, name: Soviet supply stockpile, owner: ussr, seen_by: [ussr], min: 0}
  - {id: ussr-supply-bonus, name: Soviet supply bonus, owner: ussr, seen_by: [ussr], min: 0, bookkeeping: true}
  - {id: ussr-replacements, name: Soviet replacement reserve, owner: ussr, seen_by: [ussr], min: 0}
  - {id: ussr-call-ups, name: Soviet tally of call-ups, owner: ussr, seen_by: [ussr], min: 0, bookkeeping: true}
