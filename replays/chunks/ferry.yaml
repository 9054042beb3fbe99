# A platform that carries its rider over a ditch. A jump from it keeps its speed.
tiles: |
  ....................
  ....................
  ....................
  ....................
  ....................
  ....................
  ....................
  ...##...........##..
  ...##...........##..
  ..###...........##..
  ####################
  ####################
shapes:
  - {rect: [80, 112, 40, 8], path: [[216, 112]], speed: 60}
  - {rect: [164, 100, 8, 8], kind: pickup}
  - {rect: [268, 100, 8, 8], kind: pickup}
  - {rect: [304, 148, 8, 8], kind: pickup}
bodies:
  - {kind: walker, player: 0, at: [8, 146]}
inputs:
  - 90 right jump
  - 50 left
  - 30 right
  - 10 jump
  - 10 left jump
  - 20
  - 60 right
  - 20 left
  - 110 jump
  - 30 right
  - 20 left
expect:
  findings: []
  events: [collected]
  at: [{tick: 450, x: 302.66650390625, y: 146, health: 3}]
