# One-way platforms. Jump up through them; down with jump drops through.
tiles: |
  ...............#....
  ...............#....
  ...............#....
  ...............#....
  .......--##----#....
  .........##....#....
  ....---..##....#....
  .........##----#....
  .......--##.........
  .........##.........
  ####################
  ####################
shapes:
  - {rect: [84, 80, 8, 8], kind: pickup}
  - {rect: [156, 52, 8, 8], kind: pickup}
  - {rect: [204, 100, 8, 8], kind: pickup}
  - {rect: [204, 148, 8, 8], kind: pickup}
  - {rect: [296, 148, 8, 8], kind: pickup}
bodies:
  - {kind: walker, player: 0, at: [8, 146]}
inputs:
  - 40 right
  - 10 jump
  - 10 right
  - 10 left
  - 10 left jump
  - 20 right
  - 10 right jump
  - 10
  - 30 right
  - 10 down jump
  - 10 left
  - 10 down jump
  - 50 right
expect:
  findings: []
  events: [collected]
  at: [{tick: 230, x: 291.458251953125, y: 146, health: 3}]
