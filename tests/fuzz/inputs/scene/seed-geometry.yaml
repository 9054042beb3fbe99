tiles: |
  #......#
  #..--..#
  ########
tile_size: 32
shapes:
  - {polygon: [[64, 64], [128, 40], [128, 64]]}
  - {polyline: [[0, -20], [50, -30], [90, -20]], kind: one_way}
  - {rect: [140, 20, 32, 4], path: [[140, 0], [170, 0]], speed: 60.5, name: lift}
  - {rect: [200, 56, 8, 8], kind: hazard}
  - {rect: [40, 40, 8, 8], kind: pickup}
  - {rect: [180, 0, 8, 64], kind: zone, name: ladder, properties: {speed: 3}}
closed: true
bodies:
  - {kind: walker, player: 0, at: [34, 40], size: [12, 14], velocity: [5, -1e2]}
  - {kind: marble, player: 1, at: [100, 0], radius: 6}
  - {kind: goblin, at: [170, 40]}
  - {kind: bat, at: [60, 0]}
tuning: {gravity: 800, walker: {bounciness: 0.25}}
inputs: [3, 12 right jump | left, 5 attack dash]
expect:
  findings: []
  events: [jumped]
  at: [{tick: 4, body: 0, grounded: false}]
