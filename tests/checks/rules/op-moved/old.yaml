cpu: [add, mul]
gpu: [div]
