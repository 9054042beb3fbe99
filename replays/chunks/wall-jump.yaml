# With `wall_jump_speed`, a jump against a wall kicks off it.
tiles: |
  ....................
  ......#...##........
  ......#...##........
  ......#...##........
  ......#...##........
  ......#...##........
  ......#...##........
  ......#...##........
  ..........##........
  ..........##........
  ####################
  ####################
shapes:
  - {rect: [132, 72, 8, 8], kind: pickup}
  - {rect: [172, 4, 8, 8], kind: pickup}
  - {rect: [296, 148, 8, 8], kind: pickup}
bodies:
  - {kind: walker, player: 0, at: [8, 146]}
tuning: {walker: {wall_jump_speed: 150}}
inputs:
  - 50 right
  - 15 right jump
  - 5
  - 10 right jump
  - 10 left
  - 15 jump
  - 5 right
  - 105 right jump
expect:
  findings: []
  events: [hit_wall, collected]
  at: [{tick: 215, x: 293.5, y: 146, health: 3}]
