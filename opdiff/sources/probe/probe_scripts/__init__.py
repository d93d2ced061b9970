"""The scripts that a probe runs. They need Python 3.8 and their framework, and import nothing of opdiff's.

Each `ask_NAME` module has a function `report(distribution)`, which returns sorted JSON data.
"""
