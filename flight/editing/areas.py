"""A script's `area` lines, read and rewritten in place. The rest of the text is left alone."""

import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from sim.script.words import ScriptError, Words
from sim.setup.table import plain

_LINE = re.compile(r"""(\s*area\s+(?:["“][^"”]*["”]|\S+))[^#]*?(\s*(?:#.*)?)""", re.IGNORECASE)


@dataclass(frozen=True)
class TriggerArea:
    """`line` counts from 0. None leaves it open at the bottom or the top."""

    name: str
    line: int
    left: float
    right: float
    bottom: float | None = None
    top: float | None = None


def areas_in(script: str) -> list[TriggerArea]:
    """Those that are well formed."""
    areas = []
    for number, line in enumerate(script.split("\n")):
        if _LINE.fullmatch(line):
            with suppress(ScriptError):
                areas.append(_read(Words(line), number))
    return areas


def with_area(script: str, area: TriggerArea) -> str:
    """With new bounds on the area's line."""
    lines = script.split("\n")
    found = _LINE.fullmatch(lines[area.line])
    assert found, "the area was read from this line"
    lines[area.line] = f"{found[1]}{_bounds(area)}{found[2]}"
    return "\n".join(lines)


def with_new_area(script: str, left: float, right: float) -> tuple[str, TriggerArea]:
    """It goes under the last area, or else first."""
    areas, lines = areas_in(script), script.split("\n")
    taken = {plain(area.name) for area in areas}
    name = next(name for number in count(1) if (name := f"zone{number}") not in taken)
    area = TriggerArea(name, areas[-1].line + 1 if areas else 0, left, right)
    lines.insert(area.line, f"area {name}{_bounds(area)}")
    return "\n".join(lines), area


def _read(words: Words, line: int) -> TriggerArea:
    words.expect("area")
    name = words.text("a name")
    words.expect("from")
    first = words.place()
    words.expect("to")
    left, right = sorted((first, words.place()))
    heights = {}
    while not words.done():
        side = words.one_of("word", ("above", "below"))
        heights[side] = words.place()
    return TriggerArea(name, line, left, right, heights.get("above"), heights.get("below"))


def _bounds(area: TriggerArea) -> str:
    bounds = {"from": area.left, "to": area.right, "above": area.bottom, "below": area.top}
    return "".join(f" {word} {round(at)}" for word, at in bounds.items() if at is not None)
