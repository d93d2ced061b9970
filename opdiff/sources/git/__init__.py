"""Git repositories as sources: `git:REV`, `git:REV:PATH` and `git:previous`."""

from opdiff.sources.git.repository import run_git

__all__ = ["run_git"]
