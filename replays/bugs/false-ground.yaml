# Grounded on the way up. A body that jumps past the edge of a low ledge, pressing toward it, is
# suddenly standing on it, and has lost the rest of its jump.
#
# `diagonal` looks for ground within 1 px under the body whichever way the body is going. Under
# `axis` the jump goes on to its full 50 px.
solver: diagonal
closed: true
tiles: |
  ################
  #..............#
  #..............#
  #..............#
  #..............#
  #..............#
  #..............#
  ################
shapes:
  - {rect: [144, 81, 96, 31]}  # the ledge
bodies:
  - {kind: walker, player: 0, at: [61.5, 98]}
inputs:
  - 10
  - 30 right
  - 30 right jump
  - 30
expect:
  findings: [false-ground]
