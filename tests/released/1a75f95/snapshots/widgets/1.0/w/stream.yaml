cpu: [add]
---
gpu: [add]
