"""Bounds on input, far above real use, so that a hostile file is refused and does not exhaust the machine."""

from opdiff.errors import OpdiffError

MIB = 1024 * 1024
FILE_BYTES = 64 * MIB
RELEASE_BYTES = 512 * MIB
ARCHIVE_MEMBERS = 100_000
TAR_BYTES = 16 * 1024 * MIB
NESTING = 100
ALIASED_NODES = 500_000


def check_size(size: int, file: str) -> None:
    if size > FILE_BYTES:
        raise OpdiffError(f"larger than the limit of {FILE_BYTES // MIB} MiB a file", file)


def too_deep(line: int | None = None) -> OpdiffError:
    return OpdiffError(f"nested deeper than the limit of {NESTING} levels", line=line)
