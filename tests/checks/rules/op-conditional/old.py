OPS = ["add"]
