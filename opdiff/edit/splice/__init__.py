"""Changing a tree while keeping the rest of its text."""
