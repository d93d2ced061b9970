ops: [add]
