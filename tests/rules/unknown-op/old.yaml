ops: [add, matmul]
