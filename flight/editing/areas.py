"""A script's `area` lines, read and rewritten in place. The rest of the text is left alone."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count

from flight.editing.draft import Draft
from flight.editing.entities import clamp_x
from sim.limits import HIGHEST_PLACE_M, LOWEST_GROUND_M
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
    """The areas whose lines parse."""
    areas = []
    for number, line in enumerate(script.split("\n")):
        if _LINE.fullmatch(line):
            with suppress(ScriptError):
                areas.append(_read(Words(line), number))
    return areas


def with_area(script: str, area: TriggerArea) -> str:
    """The script with the area's new bounds written on its line."""
    lines = script.split("\n")
    found = _LINE.fullmatch(lines[area.line])
    assert found, "the area was read from this line"
    lines[area.line] = f"{found[1]}{_bounds(area)}{found[2]}"
    return "\n".join(lines)


def with_new_area(script: str, left: float, right: float) -> tuple[str, TriggerArea]:
    """Adds an area after the last one, or else at the top of the script."""
    areas, lines = areas_in(script), script.split("\n")
    taken = {plain(area.name) for area in areas}
    name = next(name for number in count(1) if (name := f"zone{number}") not in taken)
    area = TriggerArea(name, areas[-1].line + 1 if areas else 0, left, right)
    lines.insert(area.line, f"area {name}{_bounds(area)}")
    return "\n".join(lines), area


def pick_area(
    script: str, x: float, y: float, radius_m: float
) -> tuple[TriggerArea, list[str]] | None:
    """The narrowest area there, with the edge that is within the radius, or else all its edges."""
    for area in sorted(areas_in(script), key=lambda area: area.right - area.left):
        insets_m = _insets_m(area, x, y)
        nearest = min(insets_m, key=insets_m.__getitem__)
        if insets_m[nearest] > -radius_m:
            return area, [nearest] if insets_m[nearest] < radius_m else list(insets_m)
    return None


def with_edges_moved(
    area: TriggerArea, edges: list[str], right_m: float, up_m: float
) -> TriggerArea:
    by_m = {"left": right_m, "right": right_m, "bottom": up_m, "top": up_m}
    return replace(area, **{edge: getattr(area, edge) + by_m[edge] for edge in edges})


def clamped(area: TriggerArea, draft: Draft) -> TriggerArea:
    """The area with its edges in order and on the map."""
    left, right = sorted(clamp_x(draft, x) for x in (area.left, area.right))
    area = replace(area, left=left, right=right)
    if area.bottom is None or area.top is None:
        return area
    low, high = sorted(
        min(max(y, LOWEST_GROUND_M), HIGHEST_PLACE_M) for y in (area.bottom, area.top)
    )
    return replace(area, bottom=low, top=max(high, low + 2))


def _insets_m(area: TriggerArea, x: float, y: float) -> dict[str, float]:
    """How far the point is inside each edge that the area has."""
    insets_m = {"left": x - area.left, "right": area.right - x}
    if area.bottom is not None:
        insets_m["bottom"] = y - area.bottom
    if area.top is not None:
        insets_m["top"] = area.top - y
    return insets_m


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
