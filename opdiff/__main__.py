"""The process around the command line. A diff is mostly start-up, so this spends as little on that as it can."""

import gc
import os
import sys
from typing import NoReturn


class _NoArrayLibraries:
    """deepdiff imports these if it can, in case it is to compare their types. That takes up to seconds, for nothing."""

    def find_spec(self, name: str, *_: object) -> None:
        importing = "deepdiff" in sys.modules and not hasattr(sys.modules["deepdiff"], "DeepDiff")
        if importing and name in ("numpy", "pandas", "polars", "pydantic", "torch"):
            raise ImportError(name)


def main() -> NoReturn:
    gc.disable()  # trees of many small nodes hold no cycles, and scanning them for some doubles the time
    sys.meta_path.insert(0, _NoArrayLibraries())
    try:
        from opdiff.cli import run

        code = run()
    except KeyboardInterrupt:
        code = 130
    sys.stderr.flush()
    os._exit(code)  # all output is flushed; this skips freeing every node, and does not wait for stalled downloads


if __name__ == "__main__":
    main()
