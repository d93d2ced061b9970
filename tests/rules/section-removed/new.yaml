cpu: [add]
