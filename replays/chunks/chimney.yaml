# Openings one tile wide. A head that clips a corner slips past it.
tiles: |
  ....................
  ...........#........
  ...........#........
  .......###.#........
  .......#...#........
  .......#.-.#........
  .......##.##........
  ...........#........
  .........-.#........
  ...........#........
  ####################
  ####################
shapes:
  - {rect: [160, 48, 16, 4], kind: one_way}
  - {rect: [164, 36, 8, 8], kind: pickup}
  - {rect: [180, 4, 8, 8], kind: pickup}
  - {rect: [296, 148, 8, 8], kind: pickup}
bodies:
  - {kind: walker, player: 0, at: [8, 146]}
inputs:
  - 60 right
  - 10 jump
  - 10
  - 10 right jump
  - 10 jump
  - 10 right
  - 10 left jump
  - 10
  - 80 right jump
expect:
  findings: []
  events: [collected]
  at: [{tick: 210, x: 294.41650390625, y: 146, health: 3}]
