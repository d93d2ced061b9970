"""Install the lowest version of each dependency that pyproject.toml allows, for `tox -e lowest`."""

import subprocess
import sys
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
lowest = [requirement.replace(">=", "==") for requirement in project["dependencies"]]
subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", *lowest], check=True)
