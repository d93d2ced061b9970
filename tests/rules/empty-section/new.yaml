cpu: [add]
gpu:
