# Walkers on tiles, slopes, lips and one-way platforms: jumps, wall jumps, dashes and drops.
tiles: |
  ##############################
  #............................#
  #............................#
  #......##..........----......#
  #............................#
  #...---.......#..............#
  #.............#..............#
  #.............#..............#
  ##############################
shapes:
  - {polygon: [[96, 128], [150, 101], [180, 101], [200, 128]]}
  - {polygon: [[400, 128], [420, 70], [432, 100], [464, 60], [464, 128]]}
  - {polyline: [[250, 120], [290, 96], [330, 90], [370, 110]], kind: one_way}
  - {rect: [40, 127, 20, 1]}
closed: true
seed: 7
tuning:
  walker: {wall_mode: keep, wall_jump_speed: 150, bounciness: 0.25}
bodies:
  - {kind: walker, player: 0, at: [20, 114]}
  - {kind: walker, bot: true, at: [250, 20]}
  - {kind: walker, bot: true, at: [380, 20], size: [7.5, 21.25]}
inputs:
  - 20 right
  - 30 right jump
  - 10
  - 5 down jump
  - 70 right
  - 20 right jump
  - 1 right
  - 20 right jump
  - 12 up right dash
  - 20 down attack
  - 1700 left
