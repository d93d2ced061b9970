SKIP = {
    "cpu": ["add"],
    "npu": ["mul"],
    "cpu": ["sub"],  # noqa: F601
}
