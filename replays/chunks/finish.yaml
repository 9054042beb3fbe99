# The goal, at the top of a last slope, with a wall behind it.
tiles: |
  ...................#
  ...................#
  ...................#
  ...................#
  ...................#
  ...................#
  ...................#
  ...................#
  ...................#
  ...................#
  ####################
  ####################
shapes:
  - {polygon: [[96, 160], [192, 112], [304, 112], [304, 160]]}
  - {rect: [256, 80, 16, 32], kind: goal}
  - {rect: [140, 120, 8, 8], kind: pickup}
bodies:
  - {kind: walker, player: 0, at: [8, 146]}
inputs:
  - 130 right
  - 20
expect:
  findings: []
  events: [goal, collected]
  at: [{tick: 150, x: 268, y: 98, health: 3}]
