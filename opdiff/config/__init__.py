"""opdiff.toml, or [tool.opdiff] in pyproject.toml."""

from opdiff.config.file_rules import ReadOptions
from opdiff.config.loading import Config, load_config
from opdiff.config.policy import Policy, Waiver

__all__ = ["Config", "Policy", "ReadOptions", "Waiver", "load_config"]
