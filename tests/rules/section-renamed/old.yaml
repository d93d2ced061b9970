autogard: [add, mul]
