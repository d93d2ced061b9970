gpu: [mul, div]
