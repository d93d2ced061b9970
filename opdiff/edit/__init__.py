"""Changing users' files: splices, three-way merges, patches and fixes."""
