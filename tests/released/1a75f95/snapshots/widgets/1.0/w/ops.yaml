version: 1
tensor:
  - abs
  - add
  - mul
  - matmu
  - neg
functional:
  - relu
legacy:
  - old_norm
collective:
  - all_reduce
  - broadcast
blacklist:
  - rand
tolerances:
  add: {rtol: 0.1}  # measured on the CPU
  mul: {rtol: 0.1, atol: 0.5}
options:
  debug: false
