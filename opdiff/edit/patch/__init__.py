"""Patch files and unified patches."""
