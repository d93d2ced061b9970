"""Patches and three-way merges, made by splicing the text of the target."""
