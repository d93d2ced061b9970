# Apply with `opdiff apply PATCH TARGET`. Each change stands alone: delete those that you do not want.
format: 1
old: {name: null, version: null}
new: {name: null, version: null}
files:
  - path: old.yaml
    sections:
      - section: []
        changes:
          - {change_section: fused, old: [addmm], new: all}
      - section: tolerances
        changes:
          - change: [add, rtol]
            old: 0.1
            new: 0.2
            old_comment: "# measured on the CPU"
            comment: "# measured on the GPU"
