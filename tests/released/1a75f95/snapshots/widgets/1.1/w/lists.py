"""Ops that are wrapped."""

WRAPPED_OPS = ["add", "div"]
FUSED_OPS = ("addmm", "bmm")
