"""What an upgrade breaks in someone's own files.

`listings` says where each release lists its ops, and `upgrade` what became of each. `lists` and `code` find the uses
of those ops, and `harm` words what the upgrade does to each use.
"""
