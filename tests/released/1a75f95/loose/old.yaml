tensor: [add]
fused: [addmm]
tolerances:
  add:
    rtol: 0.1  # measured on the CPU
