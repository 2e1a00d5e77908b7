"""Runs every benchmark, or those named, and prints their tables. Exits 1 if a target is missed.

Example: python -P -m tools.bench rules drawing
"""

import sys

from sim import ENGINE
from tools.bench._table import Row, rows_of

# The headings of docs/benchmarks.md, with the modules that fill each one's table.
GROUPS = {
    "How fast does a recording replay?": ["rules"],
    "How does that cost grow?": ["scaling"],
    "How quick is seeking?": ["seeking"],
    "What does recording cost?": ["toolkit", "live"],
    "What does capturing a pygame program cost?": ["capture"],
    "How fast is drawing?": ["drawing"],
    "How fast is the 3D view?": ["solid"],
    "How fast is an export?": ["exporting"],
    "How does network play cope with a bad connection?": ["network"],
    "Does the editor cope with a large mission?": ["editing"],
    "Does a long film edit without a stall?": ["film_editing"],
    "How quickly are flights ranked?": ["ranking"],
    "Can the campaign be won?": ["campaign"],
    "What does the autopilot score?": ["medals"],
    "Does the director catch the action?": ["directing"],
}


def main(chosen: list[str]) -> int:
    names = [name for group in GROUPS.values() for name in group]
    if unknown := [name for name in chosen if name not in names]:
        print(f"no benchmark {unknown[0]!r}; there are {', '.join(names)}", file=sys.stderr)
        return 2
    if ENGINE != "compiled":
        print("the benchmarks need the compiled engine: run `make bench`", file=sys.stderr)
        return 2
    print(f"Python {sys.version.split()[0]}, {ENGINE} engine")
    missed = False
    for heading, group in GROUPS.items():
        if wanted := [name for name in group if name in (chosen or names)]:
            print(f"\n## {heading}\n\n| measure | median | spread | target |\n|---|---|---|---|")
        for name in wanted:
            for row in rows_of(name):
                print(_line(row), flush=True)
                missed |= row.missed
    return int(missed)


def _line(row: Row) -> str:
    low, high = min(row.values), max(row.values)
    spread = f"{_figure(low)} to {_figure(high)}" if low != high else ""
    bounds = (("at least", row.at_least), ("at most", row.at_most))
    target = ", ".join(f"{words} {_figure(bound)}" for words, bound in bounds if bound is not None)
    median = f"{_figure(row.median)} {row.unit}".strip()
    return f"| {row.measure} | {median} | {spread} | {target}{' (MISSED)' * row.missed} |"


def _figure(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
