tensor: [add]
fused: all
tolerances:
  add:
    rtol: 0.2  # measured on the GPU
