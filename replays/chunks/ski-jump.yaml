# For the marble: a run down to a kicker. A slow marble lands short, and misses the coin.
shapes:
  - {polygon: [[0, 160], [48, 160], [75, 163], [102, 172], [130, 186], [157, 204], [184, 224],
     [211, 244], [238, 262], [266, 276], [293, 285], [320, 288], [339, 287], [358, 282],
     [377, 275], [393, 265], [393, 336], [444, 335], [495, 331], [546, 326], [596, 320],
     [647, 314], [698, 309], [749, 305], [800, 304], [960, 304], [960, 368], [0, 368]]}
  - {rect: [316, 276, 8, 8], kind: pickup}
  - {rect: [520, 204, 8, 8], kind: pickup}
  - {rect: [930, 292, 8, 8], kind: pickup}
bodies:
  - {kind: marble, player: 0, at: [8, 148]}
inputs:
  - 160 right
expect:
  findings: []
  events: [collected]
  at: [{tick: 160, x: 946.67919921875, y: 292, health: 3}]
