"""What the 3D painters share: the shaders' common code and uniforms, and one frame's inputs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.resources import files

import moderngl
import numpy as np

from viewer.camera.perspective import PerspectiveView
from viewer.gfx.maths import Array
from viewer.picture.picture import Picture
from viewer.picture.swings import Swing

BREEZE_MPS = 1.5  # Clouds and their shadows drift this fast even in a calm.


@dataclass(frozen=True)
class SolidContext:
    """`cull` is off only to test that culling changes no pixel."""

    gl: moderngl.Context
    view: PerspectiveView
    picture: Picture
    cull: bool = True
    land_fineness: float = 1.0  # How many times finer than usual the land's mesh is.
    swings: Mapping[int, Swing] = field(default_factory=dict)

    def sees(self, centres: Array, radius_m: Array | float) -> Array:
        return self.view.sees(centres, radius_m if self.cull else np.inf)


def load_program(
    gl: moderngl.Context,
    *names: str,
    constants: Mapping[str, float | Array] | None = None,
    outputs: tuple[str, ...] = (),
) -> moderngl.Program:
    """Joins files of `shaders/`. The last has both stages, under `#ifdef VERTEX` and `#else`.

    `constants` are floats and vectors, which llvmpipe reads far faster than uniforms. `outputs` of
    the vertex stage can be read back.
    """
    folder = files(__package__) / "shaders"
    parts = [_constant(name, value) for name, value in (constants or {}).items()]
    parts += [(folder / f"{name}.glsl").read_text("utf-8") for name in ("common", *names)]
    source = "\n".join(parts)
    return gl.program(
        f"#version 330\n#define VERTEX\n{source}", f"#version 330\n{source}", varyings=outputs
    )


def _constant(name: str, value: float | Array) -> str:
    kind = f"vec{len(value)}" if isinstance(value, np.ndarray) else "float"
    return f"const {kind} {name} = {kind}({', '.join(map(str, np.ravel(value).astype(float)))});"
