ops: [add, mul, add]
