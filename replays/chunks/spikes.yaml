# Hazards. A touch kills, and the body comes back at its start.
tiles: |
  ....................
  ....................
  ....................
  ....................
  ....................
  ....................
  ....................
  ....................
  ....................
  ..........#.........
  ####################
  ####################
shapes:
  - {rect: [72, 152, 32, 8], kind: hazard}
  - {rect: [176, 152, 40, 8], kind: hazard}
  - {rect: [84, 104, 8, 8], kind: pickup}
  - {rect: [164, 128, 8, 8], kind: pickup}
  - {rect: [296, 148, 8, 8], kind: pickup}
bodies:
  - {kind: walker, player: 0, at: [8, 146]}
inputs:
  - 20 right
  - 30 right jump
  - 10
  - 10 right
  - 10 right jump
  - 10 left
  - 10
  - 10 right
  - 10 right jump
  - 50 right
expect:
  findings: []
  events: [collected]
  at: [{tick: 170, x: 301.416748046875, y: 146, health: 3}]
