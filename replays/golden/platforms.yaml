# Platforms that carry, push and crush, and triggers.
tiles: |
  ####################
  #..................#
  #..................#
  #..................#
  #..................#
  #..................#
  ####################
shapes:
  - {rect: [16, 88, 40, 8], path: [[16, 18]], speed: 40}
  - {rect: [200, 72, 24, 24], path: [[279, 72]], speed: 75}
  - {polyline: [[90, 70], [130, 58]], kind: one_way, path: [[150, 40], [170, 70]], speed: 53.5}
  - {rect: [140, 92, 8, 4], kind: hazard}
  - {rect: [100, 84, 6, 6], kind: pickup}
  - {rect: [70, 80, 6, 16], kind: goal}
closed: true
bodies:
  - {kind: walker, player: 0, at: [58, 82]}
  - {kind: walker, at: [30, 74]}
  - {kind: marble, at: [250, 84]}
  - {kind: marble, bot: true, at: [105, 30]}
  - {kind: walker, bot: true, at: [112, 30]}
inputs: [200 right, 700]
expect:
  events: [goal, collected, hurt, died, respawned, crushed]
