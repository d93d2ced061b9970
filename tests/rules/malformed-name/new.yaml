ops: [add, bool astype]
