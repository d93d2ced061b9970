"""opdiff.toml, or [tool.opdiff] in pyproject.toml."""

from opdiff.config.loading import Config, load_config
from opdiff.config.policy import Policy, Waiver
from opdiff.config.reading import ReadOptions

__all__ = ["Config", "Policy", "ReadOptions", "Waiver", "load_config"]
