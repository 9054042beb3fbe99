# For the marble: a deep bowl. Keep the speed of the drop, or rock to and fro to get out.
shapes:
  - {polygon: [[0, 160], [64, 160], [66, 182], [73, 203], [83, 222], [97, 239], [114, 253],
     [133, 263], [154, 270], [176, 272], [208, 272], [227, 270], [246, 265], [264, 257],
     [280, 246], [294, 232], [305, 216], [332, 168], [352, 160], [448, 160], [448, 304],
     [0, 304]]}
  - {rect: [188, 260, 8, 8], kind: pickup}
  - {rect: [420, 148, 8, 8], kind: pickup}
bodies:
  - {kind: marble, player: 0, at: [8, 148]}
inputs:
  - 90 right
  - 80 right jump
expect:
  findings: []
  events: [collected]
  at: [{tick: 170, x: 438.449462890625, y: 148, health: 3}]
