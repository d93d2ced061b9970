ops: [add, on]
