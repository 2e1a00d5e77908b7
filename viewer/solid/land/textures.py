"""The land's tables as textures, for any shader that includes land_height.glsl."""

from collections.abc import Mapping

import moderngl
import numpy as np

from sim.terrain.ground import SPACING_M
from viewer.gfx.maths import Array
from viewer.picture import countryside, craters
from viewer.picture.land import BUMP_POINTS, BUMP_SPACING_M, VERGE_M, Land, bumps
from viewer.solid.context import load_program

# The longest map has more points than a texture may be wide, so the strip is cut into pages.
_PAGE_POINTS = 2048

# These texture units and this uniform block's binding are the land's for the whole frame.
_UNITS = {"land_country": 13, "land_bumps": 14, "land_strip": 15}
_BINDING = 7

_CONSTANTS = {
    "SPACING_M": SPACING_M,
    "PAGE_POINTS": _PAGE_POINTS,
    "STRIP_ROWS": craters.ROWS,
    "ROW_SCALE_M": craters.ROW_SCALE_M,
    "SIDE_ROWS": countryside.SIDE_ROWS,
    "ROW_STEP_M": countryside.ROW_STEP_M,
    "END_COLUMNS": countryside.END_COLUMNS,
    "SPREAD_M": countryside.SPREAD_M,
    "BUMP_POINTS": BUMP_POINTS,
    "BUMP_SPACING_M": BUMP_SPACING_M,
    "VERGE_START_M": VERGE_M[0],
    "VERGE_END_M": VERGE_M[1],
}


def load_land_program(
    gl: moderngl.Context,
    *names: str,
    constants: Mapping[str, float | Array] | None = None,
    outputs: tuple[str, ...] = (),
) -> moderngl.Program:
    """As `load_program`, with land_height.glsl before the named files."""
    constants = {**_CONSTANTS, **(constants or {})}
    program = load_program(gl, "land_height", *names, constants=constants, outputs=outputs)
    for name, unit in _UNITS.items():
        if isinstance(sampler := program.get(name, None), moderngl.Uniform):
            sampler.value = unit
    if isinstance(block := program.get("LandSize", None), moderngl.UniformBlock):
        block.binding = _BINDING
    return program


class LandTextures:
    """Holds one land, and uploads only what differs in the next."""

    def __init__(self, gl: moderngl.Context) -> None:
        self._gl = gl
        self._size = gl.buffer(reserve=16)
        self._bumps = self._country = self._strip = self._texture(bumps())
        self._land: Land | None = None

    def bind(self, land: Land) -> None:
        if land is not self._land:
            self._update(land)
        for texture, unit in zip(
            (self._country, self._bumps, self._strip), _UNITS.values(), strict=True
        ):
            texture.use(unit)
        self._size.bind_to_uniform_block(_BINDING)

    def _update(self, land: Land) -> None:
        country, new = land.countryside, land.craters.patches
        if self._land is None or self._land.countryside is not country:
            pages = land.terrain.points // _PAGE_POINTS + 1
            self._country = self._texture(country.table)
            self._strip = self._texture(np.zeros((pages * craters.ROWS, _PAGE_POINTS + 1, 4), "f4"))
            self._size.write(np.array([country.length_m, country.step_m, 0, 0], np.float32))
            self._write(land, 0, np.zeros((1, land.terrain.points, 2), np.float32))
            old = {}
        else:
            old = self._land.craters.patches
        for first, patch in old.items():
            if new.get(first) is not patch:
                self._write(land, first, np.zeros_like(patch))
        for first, patch in new.items():
            if old.get(first) is not patch:
                self._write(land, first, patch)
        self._land = land

    def _write(self, land: Land, first: int, patch: Array) -> None:
        """A page ends with the first point of the next, so that it can be read up to that point."""
        end = first + patch.shape[1]
        for page in range(max(first - 1, 0) // _PAGE_POINTS, (end - 1) // _PAGE_POINTS + 1):
            start = page * _PAGE_POINTS
            low, high = max(first, start), min(end, start + _PAGE_POINTS + 1)
            texels = np.zeros((craters.ROWS, high - low, 4), np.float32)
            texels[..., 0] = land.original_ground.heights[low:high]
            texels[..., 1:3] = patch[:, low - first : high - first]
            self._strip.write(texels, (low - start, page * craters.ROWS, high - low, craters.ROWS))

    def _texture(self, table: Array) -> moderngl.Texture:
        rows, columns, values = table.shape
        texture = self._gl.texture((columns, rows), values, table, dtype="f4")
        texture.repeat_x = texture.repeat_y = False
        return texture
