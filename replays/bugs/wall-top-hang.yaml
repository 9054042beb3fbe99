# The wall-top hang. The ledge's wall collider was drawn 6 px too tall. A body that comes down on its
# top hangs there: it is never grounded, so it can't jump, and it does not fall either.
#
# To `diagonal` the top of a wall is a wall, so each tick's fall ends 1/8 px above it. The ground is
# 6 px further down, out of reach of the ground cast. Under `axis` the body stands on the collider.
solver: diagonal
shapes:
  - {rect: [0, 160, 160, 4], kind: ground}    # the floor
  - {rect: [160, 128, 128, 4], kind: ground}  # the ledge
  - {rect: [160, 122, 4, 42], kind: wall}     # its side, which sticks out above it
bodies:
  - {kind: walker, player: 0, at: [80, 146]}
inputs:
  - 10
  - 13 right
  - 19 right jump
  - 20 jump       # it comes down on the wall's top
  - 40
  - 20 jump       # which does nothing
  - 20
expect:
  findings: [stuck]
