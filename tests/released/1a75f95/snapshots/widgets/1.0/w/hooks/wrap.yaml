ops: [sin, tanh, sqrt, pow]
