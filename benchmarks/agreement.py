"""How often `opdiff check` agrees with PyTorch's own checker: python benchmarks/agreement.py SIGNATURES.jsonl

Each line of the file is a JSON object with the schemas `old` and `new`, and PyTorch's verdict as `compatible`.
"""

import json
import sys
from collections import Counter
from pathlib import Path

import opdiff


def release(rows: list[dict[str, str]], side: str) -> opdiff.Release:
    """One side's schemas as a list, in which each op is named after its row."""
    lines = []
    for number, row in enumerate(rows):
        schema = f"op{number}({row[side].partition('(')[2]}"
        lines.append(f"- func: {json.dumps(schema)}\n")
    return opdiff.Release(side, {"ops.yaml": "".join(lines).encode()}, single=True)


def main(path: str) -> None:
    """Print each disagreement, and then the counts."""
    rows = [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]
    report = opdiff.check(release(rows, "old"), release(rows, "new"))
    levels = {finding.op: finding.level for finding in reversed(report.findings)}
    counts: Counter[str] = Counter()
    for number, row in enumerate(rows):
        level = levels.get(f"op{number}")
        if row["compatible"] == (level is None):
            counts[level or "passed"] += 1
        else:
            print(f"PyTorch: compatible={row['compatible']}; opdiff: {level}\n  {row['old']}\n  {row['new']}")
    print(f"{counts.total()} of {len(rows)} agree: {', '.join(f'{n} {level}' for level, n in counts.most_common())}")


if __name__ == "__main__":
    main(sys.argv[1])
