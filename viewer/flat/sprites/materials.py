"""The named colours of the art, and how night and fire change them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.units import SIDES
from viewer.flat.palette import Colour
from viewer.picture.figure import Wear

CLEAR = 0

# A pixel's shade runs from 0, deep shadow, through its material's own colour to 255, a glint.
EVEN_SHADE = 128

_SHADOW = np.array([0.2, 0.24, 0.38])
_SUNLIGHT_GAIN, _SUNLIGHT = np.array([1.62, 1.55, 1.32]), np.array([52.0, 50.0, 42.0])
_CHAR = np.array([44.0, 39.0, 38.0])
_LAMPLIGHT = np.array([255.0, 206.0, 120.0])


class SpriteStyle(NamedTuple):
    """Everything that colours a sprite. `outline` is a colour and an opacity.

    With `lamplight` only lit windows and glows show, at that opacity, and the rest at `moonlight`.
    """

    side: int
    wear: Wear = Wear.CLEAN
    outline: tuple[Colour, float] | None = None
    lamplight: float = 0.0
    moonlight: float = 0.0


class Materials:
    """Numbers the colours of materials.toml, from 1."""

    def __init__(self, groups: dict[str, dict[str, Any]]) -> None:
        entries = [(group, *entry) for group, table in groups.items() for entry in table.items()]
        self.numbers = {"clear": CLEAR} | {entry[1]: n for n, entry in enumerate(entries, 1)}
        self._colours = np.array([_by_side("#000000"), *(_by_side(entry[2]) for entry in entries)])
        group_of = np.array(["", *(entry[0] for entry in entries)])
        self.glowing = group_of == "glow"
        self.flammable = (group_of == "flammable") | self.glowing
        self._windows = group_of == "window"
        self.shining = self._windows | self.glowing

    def table(self, style: SpriteStyle) -> NDArray[np.uint32]:
        """Premultiplied BGRA pixels, indexed by material × 256 + shade."""
        own = self._colours[:, style.side, None, :]
        shade = np.linspace(-1.0, 1.0, 256)[:, None]
        darker, lighter = np.maximum(-shade, 0.0), np.maximum(shade, 0.0)

        base = _CHAR + own * 0.24 if style.wear.burnt else own
        rgb = base * (1 - darker * (1 - _SHADOW))
        rgb += (np.minimum(base * _SUNLIGHT_GAIN + _SUNLIGHT, 255.0) - base) * lighter

        # A glow's shade is its strength: below even it fades, and above even it turns white.
        alpha = np.full((len(own), 256, 1), 255.0)
        rgb[self.glowing] = (own + (255.0 - own) * lighter)[self.glowing] * (1 - darker)
        alpha[self.glowing] *= 1 - darker
        if style.lamplight:
            rgb[self._windows] = _LAMPLIGHT * (1 - darker * 0.8)
            opacity = np.where(self.shining, style.lamplight, style.moonlight)[:, None, None]
            rgb, alpha = rgb * opacity, alpha * opacity
        rgb[CLEAR] = alpha[CLEAR] = 0.0
        pixels = np.concatenate([rgb[..., ::-1], alpha], axis=2).round().astype(np.uint8, order="C")
        return pixels.view(np.uint32).ravel()


def _by_side(colours: str | list[str]) -> list[list[int]]:
    listed = [colours] * len(SIDES) if isinstance(colours, str) else colours
    return [list(bytes.fromhex(colour.removeprefix("#"))) for colour in listed]
