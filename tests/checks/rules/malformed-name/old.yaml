ops: [add, bool, astype]
