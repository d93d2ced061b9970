ops: [add]
fused:
  warp: 1
  tile: true
