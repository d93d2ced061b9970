cpu: [add]
---
gpu: [add, ceil]
