name: The laptop at Northgate
summary: >-
  A scripted game that uses each of control's tools and every way to settle a matter. It is played in
  an instant, so control jumps the clock where a room would wait.
dice: table

steps:
  - umpire: {start: true}

  # Morning. Undertow makes its demand, and holds on to the substation.
  - umpire: {brief: {}}
  - umpire: {clock: {jump_to: "07:00"}}
  - the-grid:
      message:
        channel: requests
        subject: Who is maint-07?
        answers: {question: "Whose account opened the breakers?", priority: Urgent, place: northgate}
  - umpire: {request: {request: {number_of: Who is maint-07}, owner: Technical desk}}
  - town-hall:
      message:
        channel: responders-net
        to: [the-port]
        subject: Diesel for St Orla's
        text: Can you get a load to the hospital **this morning**? We will clear the road.
  - umpire: {clock: {jump_to: "07:20"}}
  - the-port: {message: {reply_to: {number_of: Diesel for St Orla's}, text: "Yes, but it is our only load."}}
  - umpire:
      message:
        reply_to: {number_of: Who is maint-07}
        character: Personnel office
        text: It was made for a contractor, whose work ended in November.
  - undertow:
      message:
        channel: dark-line
        to: [the-port]
        subject: Our terms
        text: Two million by dusk, and your cranes will move. We hold the hospital too.
  - umpire:
      review:
        message: {number_of: Our terms}
        decision: release
        text: Two million by dusk, and your cranes will move. We hold the h…
        reason: The mast fails as it is being sent.
  - umpire: {clock: {jump_to: "08:30"}}
  - umpire: {mark-inject: {inject: "104", response: as-expected, note: They asked the Port at once.}}
  - umpire: {mark-inject: {inject: "102", response: in-part, note: "They asked about the account, but told nobody."}}
  - town-hall:
      hand-in:
        intent: Keep the hospital running
        effort: {Operations: 7, Information: 2, Reserve: 1}
        actions:
          - {what: Police clear a way for fuel, with: [police], route: [old-town, the-terraces, hospital-hill]}
  - the-port:
      hand-in:
        intent: Land the passengers
        effort: {Operations: 9, Reserve: 1}
        actions:
          - {what: Tugs bring the ferry in, with: [tugs, ferry], route: [the-roads, inner-harbour]}
  - the-port:
      amend:
        intent: Land the passengers, and help the hospital
        effort: {Operations: 9, Reserve: 1}
        actions:
          - {what: Tugs bring the ferry in, with: [tugs, ferry], route: [the-roads, inner-harbour]}
          - {what: We send diesel to the hospital, with: [bowsers], route: [fuel-depot, the-terraces, hospital-hill]}
  - the-grid:
      hand-in:
        intent: Take Northgate back
        effort: {Operations: 8, Reserve: 2}
        actions:
          - {what: The crew closes the breakers by hand, with: [line-crew], route: [millbrook, northgate]}
  - undertow:
      hand-in:
        intent: Show that we are in control
        effort: {Operations: 6, Information: 4}
        actions:
          - {what: We trip Northgate whenever it is closed, with: [laptop], where: northgate}
  - umpire: {close-hand-in: true}
  - umpire:
      group:
        title: Does fuel reach the hospital?
        actions: [{number_of: Police clear}, {number_of: We send diesel}]
  - umpire:
      settle:
        matter: {number_of: Does fuel reach}
        reasoning: Both cells chose the same road, and nobody is in their way.
        method: {ruling: success}
  - umpire:
      stage:
        - to: [town-hall, the-port]
          text: The lorries reach St Orla's at ten, and are now empty.
          effects: [{move: {piece: bowsers, to: hospital-hill}}, {track: {track: fuel, by: 2}}]
  - umpire:
      settle:
        matter: {number_of: Tugs bring}
        reasoning: The sea is calm, but the gangway must be rigged by hand.
        method: {odds: 80}
  - umpire: {throw-freely: true}
  - umpire: {roll: 35}
  - umpire:
      stage:
        - to: all
          text: The ferry's passengers are ashore, and there is one more of them than sailed.
          effects:
            - move: {piece: ferry, to: inner-harbour}
            - change: {piece: ferry, status: berthed}
            - track: {track: ships, by: -1}
  - umpire:
      group:
        title: Who holds Northgate?
        actions: [{number_of: The crew closes}, {number_of: We trip Northgate}]
  - umpire:
      settle:
        matter: {number_of: Who holds Northgate}
        reasoning: The crew is on the spot, but has not thought to cut the remote link.
        method: {opposed: {dice: 1d6, against: 1d6+1}}
  - umpire: {throw-freely: true}
  - umpire: {roll: 3}
  - umpire: {roll: 4}
  - umpire:
      stage:
        - to: [the-grid]
          text: The breakers open again in front of the crew. The order comes from inside the fence.
          effects: [{move: {piece: line-crew, to: northgate}}]
        - to: [undertow]
          text: You still hold Northgate, but somebody is working it by hand.
          effects: [{track: {track: exposure, by: 1}}]
  - umpire: {clock: {jump_to: "10:30"}}
  - umpire: {adjudicate: true}
  - umpire: {release: true}
  - umpire: {outbrief: {the-port: You have told nobody about the demand.}}
  - umpire: {go-on: next-move}

  # Afternoon. The Port owns up, and the Grid finds the laptop.
  - umpire: {brief: {}}
  - umpire: {mark-inject: {inject: "109", response: none, note: Nobody answered the rumour.}}
  - umpire: {clock: {jump_to: "13:00"}}
  - the-port:
      message:
        channel: responders-net
        to: all
        subject: We have had a demand
        text: It came at 07:20, for two million. We should have told you sooner.
  - town-hall:
      message:
        channel: news
        subject: St Orla's is open
        text: "The hospital has fuel, and is turning nobody away. For warmth, go to:\n\n- Millbrook School\n- The leisure centre"
  - town-hall:
      message:
        channel: requests
        subject: Who is at risk?
        answers: {question: "Is there a paper copy of the list of those at risk?", priority: Routine}
  - undertow:
      message: {channel: dark-line, to: [town-hall], subject: The Port is hiding something, text: Ask about the audit.}
  - umpire:
      review:
        message: {number_of: The Port is hiding}
        decision: stop
        reason: The mayor's office has no signal.
        tell_sender: true
  - umpire: {clock: {jump_to: "14:00"}}
  - umpire: {message: {reply_to: {number_of: Who is at risk}, text: "The district nurses have one, a year old."}}
  - umpire: {plan-inject: {inject: "209", changes: {at: "14:20"}, reason: Town Hall has time on its hands.}}
  - umpire: {clock: {jump_to: "14:30"}}
  - town-hall:
      hand-in:
        intent: Get people into the warm before dark
        effort: {Operations: 6, Information: 4}
        actions:
          - {what: Fire crews empty the care home, with: [fire-crews], route: [the-terraces, old-town, millbrook]}
  - the-port:
      hand-in:
        intent: Berth the tanker before the gale
        effort: {Operations: 10}
        actions:
          - {what: Tugs berth the tanker, with: [tugs, tanker], route: [the-roads, inner-harbour], why: It is still light}
  - the-grid:
      hand-in:
        intent: Find the way in, and shut it
        effort: {Operations: 8, Information: 2}
        actions:
          - {what: We search the substation, with: [analysts], route: [ring-road, northgate], why: The order came from inside}
  # Undertow is still arguing when time is called.
  - umpire: {time-up: {deadline: hand-in}}
  - umpire:
      settle:
        matter: {number_of: We search}
        reasoning: They know where to look, and the building is small.
        method: {target: {dice: 2d6+2, needs: 7}}
  - umpire: {throw-freely: true}
  - umpire: {roll: [3, 4]}
  - umpire:
      stage:
        - to: [the-grid, undertow]
          text: The laptop is found behind a cabinet, and unplugged.
          effects:
            - move: {piece: analysts, to: northgate}
            - remove: {piece: laptop}
            - track: {track: exposure, by: 1}
        - {to: all, text: Hospital Hill has power again., effects: [{track: {track: power, by: 1}}]}
  - umpire:
      settle:
        matter: {number_of: Tugs berth}
        reasoning: The desk is divided on whether a pilot would try it with no lights ashore.
        method: vote
  - umpire: {vote: for}
  - umpire: {vote: against}
  - umpire: {vote: for}
  - umpire:
      stage:
        - to: all
          text: The tanker is alongside, and pumping.
          effects:
            - move: {piece: tanker, to: inner-harbour}
            - change: {piece: tanker, status: berthed}
            - track: {track: ships, by: -1}
  - umpire:
      settle:
        matter: {number_of: Fire crews empty}
        reasoning: They have the vehicles, but began late.
        method: {ruling: partial-success}
  - umpire:
      stage:
        - {to: [town-hall], text: Thirty residents are at Millbrook School. Eight are too frail to move.}
  - umpire: {clock: {jump_to: "16:30"}}
  - umpire: {adjudicate: true}
  - umpire: {release: true}
  - umpire: {outbrief: {undertow: "You made no move, and have lost your only hold on the grid."}}
  - umpire: {go-on: next-move}

  # Evening. The lights come back, and the clerk runs.
  - umpire: {brief: {}}
  - umpire: {mark-inject: {inject: "204", response: as-expected}}
  - umpire: {mark-inject: {inject: "208", response: as-expected}}
  - umpire: {clock: {jump_to: "19:20"}}
  - undertow:
      message: {channel: dark-line, to: [the-port], subject: A last offer, text: "Half a million, and you never hear from us again."}
  - umpire: {review: {message: {number_of: A last offer}, decision: delay, minutes: 5, reason: The masts are down.}}
  - umpire:
      free-roll: {purpose: "Does a mast come back?", roll: {target: {dice: 1d6, needs: 4}}, seen_by: [umpire]}
  - umpire: {throw-freely: true}
  - umpire: {roll: 5}
  - umpire: {review: {message: {number_of: A last offer}, decision: release}}
  - the-port: {message: {channel: responders-net, to: all, subject: We will not pay, text: Do you both agree?}}
  - town-hall: {message: {reply_to: {number_of: We will not pay}, text: Agreed. The police will take it from here.}}
  - umpire: {clock: {jump_to: "20:30"}}
  - umpire: {mark-inject: {inject: "305", response: as-expected}}
  - town-hall:
      hand-in:
        intent: Catch whoever helped them
        effort: {Operations: 7, Information: 3}
        actions:
          - {what: Police watch the gates of the quay, with: [police], where: container-quay}
  - the-port:
      hand-in:
        intent: Ride out the gale
        effort: {Operations: 6, Reserve: 4}
        actions:
          - {what: We lend our electricians to the Grid, where: the-terraces}
  - the-grid:
      hand-in:
        intent: Restore the homes first
        effort: {Operations: 10}
        actions:
          - {what: We bring the town back street by street, with: [line-crew], route: [northgate, ring-road, old-town, the-terraces]}
  - undertow:
      hand-in:
        intent: Get away
        effort: {Operations: 4, Reserve: 6}
        actions:
          - {what: Our clerk slips out of town, with: [insider], route: [container-quay, millbrook, northgate]}
  - umpire: {close-hand-in: true}
  - umpire:
      group:
        title: How much of the town comes back?
        actions: [{number_of: We bring the town}, {number_of: We lend}]
  - umpire:
      settle:
        matter: {number_of: How much of the town}
        reasoning: Nobody is tripping the breakers now, and one other cell is helping.
        method: {table: {table: restoring, modifier: 1}}
  - umpire: {throw-freely: true}
  - umpire: {roll: [4, 5]}
  - umpire:
      stage:
        - to: all
          text: The Old Town and the Terraces have power by eleven.
          effects: [{move: {piece: line-crew, to: the-terraces}}, {track: {track: power, by: 2}}]
  - umpire:
      group:
        title: Does the clerk get away?
        actions: [{number_of: Our clerk}, {number_of: Police watch}]
  - umpire:
      settle:
        matter: {number_of: Does the clerk}
        reasoning: It is dark, but the police have his name and there is one gate.
        method: {odds: 30}
  - umpire: {throw-freely: true}
  - umpire: {roll: 74}
  - umpire:
      stage:
        - to: all
          text: A clerk has been arrested at the gate of the Container Quay.
          effects:
            - move: {piece: police, to: container-quay}
            - show: {piece: insider}
            - change: {piece: insider, status: arrested}
            - track: {track: confidence, by: 1}
  - umpire: {clock: {jump_to: "23:00"}}
  - umpire: {adjudicate: true}
  - umpire: {release: true}
  - umpire: {outbrief: {}}
  - umpire: {go-on: end}
  - umpire:
      verdict:
        reason: >-
          Five districts have power and nobody was paid. The Port and the Grid each kept what they
          knew to themselves for a whole move.
