blacklist: [add]
