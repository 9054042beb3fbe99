# Into the void. The ledge's wall collider ends 6 px below the ledge's top. A body that comes from
# the side with its feet in that gap catches on the wall's top, and hangs. Held toward the ledge, it
# is scooted inside the platform a little on each tick, slips off the collider, and falls for ever.
#
# The ground collider does not stop it: it is no wall, and a cast ignores what it starts inside.
# Under `axis` the ground collider is a solid like any other, and the body stays outside.
solver: diagonal
closed: true
shapes:
  - {rect: [0, 160, 160, 4], kind: ground}    # the floor
  - {rect: [160, 128, 128, 4], kind: ground}  # the ledge
  - {rect: [160, 134, 4, 30], kind: wall}     # its side, which stops short of its top
  - {rect: [0, 16, 4, 148], kind: wall}       # the two ends of the room
  - {rect: [284, 16, 4, 116], kind: wall}
bodies:
  - {kind: walker, player: 0, at: [60, 146]}
inputs:
  - 10
  - 32 right
  - 6 right jump  # a short hop, which falls just short of the ledge
  - 520 right     # it catches, creeps in for 7 seconds, and drops
expect:
  findings: [stuck, embedded, out-of-world]
