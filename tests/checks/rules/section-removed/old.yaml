cpu: [add]
gpu: [mul, div]
