ops: [add, matmu]
