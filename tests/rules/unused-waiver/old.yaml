ops: [add, mul]
