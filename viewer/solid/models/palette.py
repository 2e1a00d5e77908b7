"""Turns a model's colour, such as `red:trim+`, into one for each side."""

import re
from enum import IntEnum
from functools import cache

import numpy as np

from sim.units import SIDES
from viewer.gfx.colours import rgb
from viewer.gfx.maths import Array
from viewer.picture.materials import material_groups

_COLOUR = re.compile(r"(?:(\w+):)?(\w*)(.*)")
_TONE = 1.16
_NIGHT_GLOWS = ("beam", "port_light")


class SurfaceKind(IntEnum):
    """How a colour takes the light. models.glsl has the same numbers."""

    HIDDEN = 0
    LIT = 1
    WINDOW = 2
    BLUR = 3
    GLOW = 4
    NIGHT_GLOW = 5


@cache
def group_of(colour: str) -> str:
    """Its table in materials.toml."""
    name = _parse(colour)[1]
    for group, table in material_groups().items():
        if name in table:
            return group
    raise KeyError(name)


@cache
def colours_of(colour: str) -> Array:
    """A row for each side: red, green, blue, and the kind of surface plus half its opacity."""
    (wearer, name, tone), group = _parse(colour), group_of(colour)
    listed = material_groups()[group][name]
    own = np.array(
        [rgb(each[1:]) for each in ([listed] * 3 if isinstance(listed, str) else listed)]
    )
    own, opacity = own / 255, 1.0
    kind = SurfaceKind.WINDOW if group == "window" else SurfaceKind.LIT
    if group == "glow":  # A darker tone lets more show through, and a lighter one is whiter.
        kind = SurfaceKind.NIGHT_GLOW if name in _NIGHT_GLOWS else SurfaceKind.GLOW
        kind = SurfaceKind.BLUR if name == "blur" else kind
        own, opacity = 1 - (1 - own) * 0.7 ** max(tone, 0), 0.6 ** max(-tone, 0)
    else:
        own = np.minimum(own * _TONE**tone, 1.0)
    shown = [kind + opacity / 2 if wearer in (None, side) else 0 for side in range(len(SIDES))]
    return np.column_stack([own, shown])


def _parse(colour: str) -> tuple[int | None, str, int]:
    side, name, signs = _COLOUR.findall(colour)[0]
    if signs.strip("+-"):
        raise KeyError(colour)
    return SIDES.index(side) if side else None, name, signs.count("+") - signs.count("-")
