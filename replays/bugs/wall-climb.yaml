# The wall climb. Jump at the foot of a wall and keep pressing into it: the body creeps up the wall,
# far past the 50 px that a jump gives.
#
# `diagonal` skips gravity on each tick on which its one cast meets a wall, and keeps the upward
# speed. Air control closes the 1/8 px gap again at once, so every tick is such a tick.
#
#   restep check wall-climb.rlog                  names the bug
#   restep check wall-climb.rlog --solver axis    finds nothing: it is an ordinary jump
solver: diagonal
closed: true
tiles: |
  ########################
  ###.................####
  ##..................####
  #...................####
  #...................####
  #...................####
  #...####............####
  #....##.............####
  #...................####
  #.........---.......####
  #...................####
  ##..................####
  ####...---..........####
  #####...............####
  ########################
  ########################
bodies:
  - {kind: walker, player: 0, at: [210, 210]}
inputs:
  - 10
  - 56 right      # to the foot of the wall
  - 38 right jump # the climb
  - 76            # it lets go, and only then does gravity act
expect:
  findings: [wall-climb]
