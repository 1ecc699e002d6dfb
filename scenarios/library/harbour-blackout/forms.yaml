forms:
  - name: Move sheet
    fields:
      - {id: intent, name: "What do you mean to achieve?", example: Keep the hospital running}
      - {id: effort, name: Share out your effort, kind: allocation, total: 10, options: [Operations, Information, Reserve]}
      - id: actions
        name: Action
        kind: list
        max: 3
        fields:
          - {id: what, name: "What do you do?", example: We send fuel to the hospital}
          - {id: with, name: "With what?", kind: pieces, optional: true}
          - {id: where, name: "Where?", kind: place, optional: true}
          - {id: route, name: "By what route?", kind: route, optional: true}
          - {id: why, name: "Why will it work?", example: The road has been gritted, optional: true}
      - {id: papers, name: Supporting papers, kind: attachments}

  - name: Request
    fields:
      - {id: question, name: "What do you need to know?", example: "How long will the masts last?"}
      - {id: priority, name: Priority, kind: choice, options: [Routine, Urgent]}
      - {id: place, name: "About which place?", kind: place, optional: true}
