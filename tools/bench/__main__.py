"""Runs every benchmark, or those named, and prints one table. Exits 1 if a target is missed.

Example: python -P -m tools.bench rules drawing
"""

import pkgutil
import sys
from pathlib import Path

from sim import ENGINE
from tools.bench._table import Row, rows_of


def main(chosen: list[str]) -> int:
    found = pkgutil.iter_modules([str(Path(__file__).parent)])
    names = [it.name for it in found if not it.ispkg and not it.name.startswith("_")]
    if unknown := [name for name in chosen if name not in names]:
        print(f"no benchmark {unknown[0]!r}; there are {', '.join(names)}", file=sys.stderr)
        return 2
    if ENGINE != "compiled":
        print("the benchmarks need the compiled engine: run `make bench`", file=sys.stderr)
        return 2
    print(f"Python {sys.version.split()[0]}, {ENGINE} engine\n")
    print("| measure | median | spread | target |\n|---|---|---|---|")
    missed = False
    for name in chosen or names:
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
