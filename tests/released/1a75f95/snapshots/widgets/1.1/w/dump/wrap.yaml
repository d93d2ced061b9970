ops: [sin, tanh, sqrt, pow, rsqrt]
