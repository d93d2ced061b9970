blacklist: [add, mul]
