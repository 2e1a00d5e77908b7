"""What the 3D painters share: the shaders' common code and uniforms, and one frame's inputs."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from math import sqrt

import moderngl
import numpy as np

from viewer.camera.perspective import PerspectiveView
from viewer.gfx.maths import Array
from viewer.picture.picture import Picture


@dataclass(frozen=True)
class SolidContext:
    """`cull` is off only to test that culling changes no pixel."""

    gl: moderngl.Context
    view: PerspectiveView
    picture: Picture
    cull: bool = True

    def sees(self, centres: Array, radius_m: Array | float) -> Array:
        return self.view.sees(centres, radius_m if self.cull else np.inf)

    def uniforms(self) -> bytes:
        """The block `Frame` of common.glsl."""
        view, light, air = self.view, self.picture.light, self.picture.air
        right, up, forward = view.pose.axes
        to_sun = np.array([light.across, max(light.height, 0.05), 0.45])
        sky = [
            colour / 255 * light.ambient for colour in (light.zenith, light.middle, light.horizon)
        ]
        rows = [
            *view.projection.T,
            (*view.pose.eye, self.picture.seconds),
            (*right, view.focal_px),
            (*up, light.night),
            (*forward, light.fog_level),
            (*to_sun / sqrt(to_sun @ to_sun), light.overcast),
            (*light.ambient, air.wind_mps),
            (*sky[0], air.drift_m),
            (*sky[1], air.swell_m),
            (*sky[2], light.dusk),
            (view.width, view.height, 0.0, 0.0),
        ]
        return np.array(rows, np.float32).tobytes()


def load_program(
    gl: moderngl.Context,
    *names: str,
    constants: Mapping[str, float] | None = None,
    outputs: tuple[str, ...] = (),
) -> moderngl.Program:
    """Joins files of `shaders/`. The last has both stages, under `#ifdef VERTEX` and `#else`.

    `constants` are defined as floats. `outputs` of the vertex stage can be read back.
    """
    folder = files(__package__) / "shaders"
    parts = [f"const float {name} = {float(value)};" for name, value in (constants or {}).items()]
    parts += [(folder / f"{name}.glsl").read_text("utf-8") for name in ("common", *names)]
    source = "\n".join(parts)
    return gl.program(
        f"#version 330\n#define VERTEX\n{source}", f"#version 330\n{source}", varyings=outputs
    )
