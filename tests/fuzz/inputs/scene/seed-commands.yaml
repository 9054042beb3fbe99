solver: diagonal
rate: 30
seed: 7
scale: 2
capacity: 4
first_tick: 1790
shapes:
  - {rect: [0, 100, 300, 2], kind: ground, name: floor}
  - {rect: [200, 0, 2, 100], kind: wall}
  - {rect: [90, 90, 9, 9], kind: goal}
bodies:
  - {kind: walker, player: 0, at: [100, 50]}
  - {kind: walker, bot: true, at: [150, 50]}
buttons: [grab]
axes: [aim]
inputs: [8 right grab aim=-40, 12 jump]
commands:
  - {tick: 1792, push: 0, by: [3, -2]}
  - {tick: 1793, set: 1, field: vx, to: 99}
  - {tick: 1794, spawn: marble, at: [20, 20], velocity: [1, 1]}
  - {tick: 1802, despawn: 1}
  - {tick: 1803, switch: floor, to: false}
marks: [{tick: 1795, note: here}]
meta: {tester: Zoë}
