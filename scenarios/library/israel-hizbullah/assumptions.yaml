# Where the published text is silent or unclear. None of this is the authors' own ruling.
assumptions:
  - id: map
    text: >-
      House map. Its zones, their neighbours and their main communities are ours, as are the starting
      zones that the text leaves to the players. The Golan Heights and Syria are out of play.
  - id: methods
    text: >-
      House rule. Arguments follow Tom Mouat's Practical Advice on Matrix Games, in place of the MaGCK
      User Guide. On 2d6, a modified 10 or 11 is a major success and 12 an overwhelming one; 3 or 4 is
      a major failure and 2 an overwhelming one. On d100 the margins are 30 and 60. The umpire breaks
      a tied vote, and a unanimous vote is a major result.
  - id: aims
    text: >-
      House rule. An argument may state an aim, which a success brings about at once. It moves a track
      by one. Bonuses and modifiers may be argued for in wartime too. Deliberate destruction gives a
      marker for a success, two for a major and three for an overwhelming one.
  - id: event-cards
    text: >-
      House rule. Disruption is −1 on Hizbullah's next argument. A delivered capability is one bonus,
      which arrives at the end of the turn. Political Pressures binds both Israel and Hizbullah.
      Fleeting Opportunity helps only the turn's first military argument, whoever makes it.
  - id: prewar-mobilisation
    text: >-
      House rule. The prewar "up to three" is a total for the phase. Israel's mobilisation is as
      automatic as Hizbullah's, and the rest of a part-mobilised division still costs 1.
  - id: start-of-war
    text: >-
      House rule. Israel goes first when the card starts the war. The first wartime turn begins at
      the initiator's military step, so it has no narrative card. Support of 0 ends nothing until
      there is a war.
  - id: decks
    text: >-
      House rule. The narrative cards are short images of our own, in place of the published pictures.
      The player who claims one counts as voting for it. An empty deck is reshuffled.
  - id: reinforcements
    text: >-
      House rule. The limit of four strike aircraft includes the one that Israel starts with, and it
      can gain two of each other asset. Hizbullah's new militia come from its twelve in reserve.
      Amal raises one unit with each successful argument.
  - id: movement
    text: >-
      House rule. Movement by action takes each unit up to two zones, stopping at the enemy. Anything
      bolder is an argument. A successful argument activates up to three more civilians.
  - id: occupation
    text: >-
      House rule. Only ground combat units occupy a zone, so only Hizbullah's and Lebanon's troops deny
      the IDF sole occupation. Israel always hunts for rockets when it could find some.
  - id: aircraft
    text: >-
      House rule. An aircraft flies one mission a turn. Close support lasts until Israel's next
      military step, and helps in defence too. Attack helicopters give close support, but don't strike.
  - id: combat
    text: >-
      House rule. Only the types listed in section 6.3 roll, and artillery only in defence. Guns
      support their own or an adjacent zone, as 6.3 has it and the summary sheet does not. Among equal
      scores the better modifier pairs first, then the unit's id. A retreat cancels that unit's hit.
      Lebanon's army fights only if it is attacked, or committed by an action. Once committed it
      defends beside Hizbullah, and may attack in Lebanon's own step.
  - id: combat-bonuses
    text: >-
      House rule. Before each round of combat the attacker, and then the defender, may spend bonuses.
      Each gives +1 to one friendly unit's die, or −1 to an enemy's. The umpire judges whether it suits.
  - id: kinetic
    text: >-
      House rule. A military argument is kinetic unless its player says that it attacks nobody. A move
      is kinetic only if it ends in the enemy's country or among the enemy's troops.
  - id: collateral
    text: >-
      House rule. Only natural ones count, from both sides. A method that rolls no d6 causes no
      automatic collateral damage. The table goes on past its printed edge by the same sum. Rocket
      dice are never fewer than none, before bonuses.
  - id: security-council
    text: >-
      House rule. The resolution's penalty falls on kinetic arguments and on an advance by action, and
      not on free combat or strikes. It can't pass until Israel has had a non-military action in which
      to try for a veto, unless Israel wants it. A vetoed resolution may be proposed again.
  - id: victory
    text: >-
      House rule. A victory argument gives +1, +2 or +3 for a plain, major or overwhelming success,
      and −1 or −2 for a major or overwhelming failure. The total is not capped, and equal totals are
      a draw. If Lebanon reaches 0 nobody wins and there are no victory arguments, whoever else
      reaches 0 with it.
