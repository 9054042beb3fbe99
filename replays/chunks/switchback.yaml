# For the marble: a quarter pipe throws it up through a one-way deck.
shapes:
  - {rect: [0, 160, 512, 32]}
  - {polygon: [[288, 160], [300, 159], [312, 155], [324, 149], [333, 141], [341, 132],
     [347, 120], [351, 108], [352, 96], [352, 48], [448, 48], [512, 112], [512, 160]]}
  - {rect: [272, 48, 80, 4], kind: one_way}
  - {rect: [340, 84, 8, 8], kind: pickup}
  - {rect: [396, 36, 8, 8], kind: pickup}
  - {rect: [488, 76, 8, 8], kind: pickup}
bodies:
  - {kind: marble, player: 0, at: [8, 148]}
inputs:
  - 10 left
  - 10
  - 110 right
  - 10 right jump
  - 10 left
  - 50 right
  - 20 left
expect:
  findings: []
  events: [collected]
  at: [{tick: 220, x: 497.18310546875, y: 76.5, health: 3}]
