# Marbles in a bowl with a wedge and pegs, at another rate.
shapes:
  - {polyline: [[0, 0], [0, 120], [30, 170], [90, 200], [150, 204], [165, 260], [181, 203], [260, 190],
                [320, 130], [320, 0], [0, 0]]}
  - {polygon: [[100, 120], [112, 104], [124, 120], [112, 136]]}
  - {rect: [200, 130, 60, 4], kind: one_way}
closed: true
rate: 144
tuning:
  marble: {bounciness: 0.6}
bodies:
  - {kind: marble, player: 0, at: [20, 20]}
  - {kind: marble, bot: true, at: [108, 30], radius: 3.3}
  - {kind: marble, bot: true, at: [230, 40], radius: 11, velocity: [-900, 300]}
inputs: [300 right, 40 jump, 200 brake, 100 left, 1 left jump, 800 left]
