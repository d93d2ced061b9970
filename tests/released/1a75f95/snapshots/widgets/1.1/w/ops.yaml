version: 2
tensor:
  - abs
  - add
  # Rounds towards zero.
  - div  # größer
  - matmul
functional:
  - relu
  - neg
distributed:
  - all_reduce
  - broadcast
blacklist:
  - rand
  - gelu
sparse:
  - spmm
tolerances:
  add: {rtol: 0.2}  # measured on the GPU
  mul: {rtol: 0.1}
  div: {rtol: 0.3}
options:
  enabled: true
