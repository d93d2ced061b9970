cpu: [add]
gpu: [div, mul]
