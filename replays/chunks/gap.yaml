# Two gaps. A jump still counts just after the ledge, and just before the landing.
tiles: |
  ....................
  ....................
  ....................
  ....................
  ....................
  ....................
  ....................
  ....................
  ...###...###....###.
  ..####...###....###.
  ####################
  ####################
shapes:
  - {rect: [116, 80, 8, 8], kind: pickup}
  - {rect: [220, 76, 8, 8], kind: pickup}
  - {rect: [276, 116, 8, 8], kind: pickup}
bodies:
  - {kind: walker, player: 0, at: [8, 146]}
inputs:
  - 40 right jump
  - 10 right
  - 40 right jump
  - 10 right
  - 10 right jump
  - 30 right
expect:
  findings: []
  events: [jumped, left_ground, collected]
  at: [{tick: 140, x: 274, y: 114, health: 3}]
