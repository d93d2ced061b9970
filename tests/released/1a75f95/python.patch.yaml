# Apply with `opdiff apply PATCH TARGET`. Each change stands alone: delete those that you do not want.
format: 1
old: {name: "widgets", version: "1.0"}
new: {name: "widgets", version: "1.1"}
files:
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
