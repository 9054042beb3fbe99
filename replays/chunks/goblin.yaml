# A goblin patrols, chases and lunges. Two blows slay it.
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
  ....#............#..
  ####################
  ####################
shapes:
  - {rect: [300, 148, 8, 8], kind: pickup}
bodies:
  - {kind: walker, player: 0, at: [8, 146]}
  - {kind: goblin, at: [220, 146]}
inputs:
  - 20 right
  - 80 right jump
  - 10 attack
  - 10 left
  - 10 right
  - 10 left
  - 40 right attack
  - 10 right jump
  - 30 right
expect:
  findings: []
  events: [attacked, hurt, died, collected]
  at: [{tick: 220, x: 322.333251953125, y: 146.5, health: 3}]
