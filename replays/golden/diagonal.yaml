# The diagonal solver, on tiles and on colliders placed by hand, with falls out of the level.
tiles: |
  #...........
  #...........
  #...........
  #.....##....
  #...........
  #########...
shapes:
  - {rect: [170, 60, 60, 2], kind: ground}
  - {rect: [170, 57, 2, 40], kind: wall}
  - {polygon: [[40, 80], [60, 70], [70, 80]]}
solver: diagonal
tuning: {fall_limit: 100}
bodies:
  - {kind: walker, player: 0, at: [16, 66]}
  - {kind: walker, bot: true, at: [165, 10]}
  - {kind: goblin, at: [100, 66]}
  - {kind: bat, at: [60, 10]}
inputs: [1 jump, 60 left jump, 800 right]
expect:
  events: [fell]
