# Goblins and bats against a player who fights back.
tiles: |
  ########################
  #......................#
  #......................#
  #..............###.....#
  #......................#
  #.........#............#
  ########################
closed: true
seed: 4000000000
tuning: {enemies_respawn: true}
bodies:
  - {kind: walker, player: 0, at: [20, 82]}
  - {kind: walker, bot: true, at: [340, 82]}
  - {kind: goblin, at: [120, 82]}
  - {kind: goblin, at: [250, 34]}
  - {kind: bat, at: [80, 30]}
  - {kind: bat, at: [310, 24]}
inputs: [60, 10 attack, 10, 10 attack, 10, 10 attack, 10, 10 up attack, 20 right, 10 up attack, 900]
expect:
  events: [attacked, hurt, died, dashed]
