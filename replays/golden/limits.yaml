# The largest coordinates, sizes and speeds, and the smallest, at the lowest rate.
shapes:
  - {polyline: [[-250000, -250000], [250000, -249999], [249999.5, 250000], [-249000, 249000.25],
                [-250000, -250000]]}
  - {polygon: [[-240000, 200000], [240000, 200001], [0, 199999.75]]}
  - {rect: [240000, -240000, 1, 430000]}
  - {rect: [-200000, 100000, 9000, 0.000244140625], path: [[100000, -200000]], speed: 160000}
closed: true
rate: 10
tuning:
  gravity: 250000
  walker: {run_speed: 250000, ground_acceleration: 250000, air_acceleration: 250000, jump_speed: 250000,
           max_fall: 250000, dash_speed: 250000, bounciness: 1}
  marble: {acceleration: 250000, air_acceleration: 250000, jump_speed: 250000, bounciness: 1}
bodies:
  - {kind: walker, bot: true, at: [-245000, -245000], size: [4096, 4096], velocity: [250000, -250000]}
  - {kind: walker, bot: true, at: [249000, 240000], size: [1, 1], velocity: [250000, 250000]}
  - {kind: marble, bot: true, at: [-100000, 0], radius: 2048, velocity: [-250000, 250000]}
  - {kind: marble, bot: true, at: [245000, -249000], radius: 0.5, velocity: [250000, 0.000244140625]}
first_tick: 68719476000
inputs: [500]
