"""What an upgrade breaks in someone's own files.

`listings` says where each release lists its ops, and `upgrade` what became of each. `list_uses`, `cpp_uses` and
`python_uses` find the uses of those ops, and `findings` words what the upgrade does to each. `python_api` holds the
`references` of Python code against the modules of both releases.
"""
