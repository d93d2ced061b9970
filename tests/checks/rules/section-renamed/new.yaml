autograd: [add, mul]
