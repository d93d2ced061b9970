SKIP = {
    "cpu": ["add"],
    "npu": ["mul"],
}
