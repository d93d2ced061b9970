ops: [add]
fused:
  warp: 1
