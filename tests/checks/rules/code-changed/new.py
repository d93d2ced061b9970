from kernels import discover

OPS = ["add"]
OPS.extend(discover("gpu"))
