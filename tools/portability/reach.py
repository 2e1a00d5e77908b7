"""Measure how much of the rules the golden recordings run, and fail if it is under 95%.

Run it in the checkout as `.venv/bin/python -m tools.portability.reach`, which interprets the rules.
"""

import argparse
import ast
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from coverage import Coverage

from replay import Playhead, ReplayError, open_recording
from tools.portability import CHECKOUT, GOLDEN

MIN_SHARE = 0.95

_RULES = CHECKOUT / "sim"

# These functions only look at the state or word a complaint, so no digest could depend on them.
_SHOWING = {"show", "view", "show_wire", "approach_view", "scene_of", "samples_of", "fields_of"}
_COMPLAINING = {"fault", "is_faulty", "shown", "unknown", "_wanted"}


class Tally(NamedTuple):
    lines: int
    missed: list[str]

    @property
    def share(self) -> float:
        return 1 - len(self.missed) / self.lines

    def __str__(self) -> str:
        return f"{self.share:.1%} ({self.lines - len(self.missed):,} of {self.lines:,} lines)"


def measure(files: Sequence[Path]) -> tuple[Tally, Tally]:
    """What the recordings run of the rules, and of every line in sim/."""
    coverage = Coverage(data_file=None, source=[str(_RULES)], config_file=False)
    with coverage.collect():
        for file in files:
            _play(file)
    rules, everything = Tally(0, []), Tally(0, [])
    for source in sorted(_RULES.rglob("*.py")):
        _, statements, _, missed, _ = coverage.analysis2(str(source))
        rules = _adding(rules, source, rule_lines(source).intersection(statements), missed)
        everything = _adding(everything, source, set(statements), missed)
    return rules, everything


def _play(file: Path) -> None:
    """Each second is shown, and goes on from a saved copy, so the digests vouch for both."""
    from flight.game import Angels22  # Here, so that the import is measured.
    from sim import ENGINE

    if ENGINE != "interpreted":
        raise ReplayError("the compiled rules cannot be measured; run this in the checkout")
    game = Angels22()
    playhead = Playhead(open_recording(file), game)
    while playhead.tick < playhead.length:
        game.scene()
        game.restore(game.save())
        playhead.seek(playhead.tick + game.tick_rate)
    if trouble := playhead.failure or playhead.divergence:
        raise ReplayError(f"{file}: {trouble}")


def _adding(tally: Tally, source: Path, lines: set[int], missed: Sequence[int]) -> Tally:
    places = [f"{source.relative_to(CHECKOUT)}:{line}" for line in missed if line in lines]
    return Tally(tally.lines + len(lines), tally.missed + places)


def rule_lines(source: Path) -> set[int]:
    """The lines inside functions, less those that only show the state or refuse bad input."""
    if source.name == "scene.py":
        return set()
    lines: set[int] = set()
    for function in ast.walk(ast.parse(source.read_text("utf-8"))):
        if isinstance(function, ast.FunctionDef) and function.name not in _SHOWING | _COMPLAINING:
            lines |= _lines_of(function.body).difference(*map(_lines_of, _refusals(function)))
    return lines


def _refusals(function: ast.FunctionDef) -> Iterator[Sequence[ast.stmt | ast.ExceptHandler]]:
    """Each branch that raises or reports a fault, and each handler of what was raised."""
    for node in ast.walk(function):
        if isinstance(node, ast.ExceptHandler):
            yield [node]
        elif isinstance(node, ast.If):
            yield from (branch for branch in (node.body, node.orelse) if any(map(_refuses, branch)))


def _refuses(statement: ast.stmt) -> bool:
    match statement:
        case ast.Raise() | ast.Expr(ast.Call(ast.Attribute(attr="fault"))):
            return True
    return False


def _lines_of(block: Sequence[ast.stmt | ast.ExceptHandler]) -> set[int]:
    return set(range(block[0].lineno, (block[-1].end_lineno or 0) + 1))


def main() -> int:
    parser = argparse.ArgumentParser("python -m tools.portability.reach", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=GOLDEN, help="other recordings")
    parser.add_argument("--missed", action="store_true", help="list the rules that did not run")
    arguments = parser.parse_args()
    files = sorted(arguments.folder.glob("*.a22"))
    if not files:
        parser.error(f"{arguments.folder}: holds no recordings")
    try:
        rules, everything = measure(files)
    except ReplayError as error:
        sys.exit(str(error))
    if arguments.missed:
        print(*rules.missed, sep="\n")
    print(f"{len(files)} recordings run {rules} of the rules,")
    print(f"and {everything} of sim/ with nothing left out.")
    return 0 if rules.share >= MIN_SHARE else 1


if __name__ == "__main__":
    sys.exit(main())
