"""Ops that are wrapped."""

WRAPPED_OPS = ["add", "mul"]
