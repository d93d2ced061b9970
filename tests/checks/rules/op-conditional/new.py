import sys

OPS = ["add"]
if sys.platform == "linux":
    OPS += ["mul"]
