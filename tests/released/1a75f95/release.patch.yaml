# Apply with `opdiff apply PATCH TARGET`. Each change stands alone: delete those that you do not want.
format: 1
old: {name: "widgets", version: "1.0"}
new: {name: "widgets", version: "1.1"}
files:
  - path: w/deps.yaml
    sections:
      - section: []
        id_field: name
        changes:
          - add: [conv, depends, mm]
            item:
              name: mm
            after: [pad]
          - remove: [pad, depends, fill]
            item:
              name: fill
            after: []
          - add: [pad, depends, empty]
            item:
              name: empty
            after: []
  - path: w/dump/wrap.yaml
    old_path: w/hooks/wrap.yaml
    sections:
      - section: ops
        changes:
          - {add: rsqrt, after: [pow, sqrt, tanh]}
  - path: w/kernels.yaml
    sections:
      - section: []
        id_field: kernel
        changes:
          - {change: [copy, name], old: second, new: third}
  - path: w/lists.py
    read_as: python
    sections:
      - section: WRAPPED_OPS
        changes:
          - {remove: mul, after: [add]}
          - {add: div, after: [add]}
      - section: []
        changes:
          - {add_section: FUSED_OPS, value: ["addmm", "bmm"], python: tuple, after: [WRAPPED_OPS]}
  - path: w/native.yaml
    sections:
      - section: []
        id_field: func
        changes:
          - remove: sub
            item:
              func: sub(Tensor self) -> Tensor
            after: [add]
          - change: [add, func]
            old: add(Tensor self, Tensor other) -> Tensor
            new: add(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor
          - change: [add, dispatch]
            old:
              CPU, CUDA: add_kernel
            new:
              CPU, CUDA: add_kernel
              MPS: add_mps
          - {change: [cos, variants], old: function, new: "function, method"}
          - add: floor
            item:
              func: floor(Tensor self) -> Tensor
            after: [cos, add]
  - path: w/ops.yaml
    sections:
      - section: []
        changes:
          - {rename_section: collective, to: distributed}
          - remove_section: legacy
            value:
              - old_norm
            after: [functional, tensor, version]
          - {change_setting: version, old: 1, new: 2}
          - add_section: sparse
            value:
              - spmm
            after: [blacklist, distributed, functional]
      - section: tensor
        changes:
          - {rename: matmu, to: matmul}
          - {remove: mul, after: [add, abs]}
          - {remove: neg, after: [matmul, mul, add]}
          - {add: div, after: [add, abs], above: ["# Rounds towards zero."], comment: "# größer"}
      - section: functional
        changes:
          - {add: neg, after: [relu]}
      - section: blacklist
        changes:
          - {add: gelu, after: [rand]}
      - section: tolerances
        changes:
          - {change: [add, rtol], old: 0.1, new: 0.2}
          - {remove: [mul, atol], value: 0.5, after: [rtol]}
          - {add: div, value: {rtol: 0.3}, after: [mul, add]}
      - section: options
        changes:
          - {remove_setting: debug, value: false, after: []}
          - {add_setting: enabled, value: true, after: []}
  - path: w/overloads.yaml
    sections:
      - section: []
        id_field: name
        changes:
          - overloads: conv
            old:
              - {name: conv, rank: 1}
              - {name: conv, rank: 2}
            new:
              - {name: conv, rank: 1}
              - {name: conv, rank: 2}
              - {name: conv, rank: 3}
            after: []
          - {change: exp, old: exp, new: {name: exp, rank: 1}, in_list: true}
  - path: w/quantized.yaml
    status: added
    line_endings: crlf
    content: |2
      ops:
        - qadd
        - qmul
  - path: w/retired.yaml
    status: removed
    content: |2
      ops: [lstm_cell, gru_cell]
  - path: w/stream.yaml
    sections:
      - section: gpu
        document: 2
        changes:
          - {add: ceil, after: [add]}
