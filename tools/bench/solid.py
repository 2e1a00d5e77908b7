"""What a 3D frame of `battle` costs at 1080p, against a flat frame and against a bare mesh."""

import statistics
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import partial
from io import StringIO
from math import cos, sin
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from unittest.mock import patch

import viewer  # noqa: F401  Silences pygame's banner.

# isort: split
import moderngl
import numpy as np
from pygame import Surface

from flight.session.moment import Moment
from flight.session.playback import Playback
from replay import open_recording
from sim.units import TICK_RATE
from tools.bench._flights import fly
from tools.bench._memory import peak_mb
from tools.bench._table import Row, cpu_seconds
from viewer.camera.follow import FollowCamera
from viewer.camera.perspective import CameraPose, looking_at
from viewer.flat.renderer import Renderer
from viewer.gfx.opengl import RenderTarget, on_opengl_thread, opengl_context
from viewer.solid import open_renderer

_SIZE = 1920, 1080
_STARTS_S = (30, 60, 90)  # One repeat from each.
_FRAMES, _DRAWN_FRAMES = 180, 6
_MEMORY_S = 6
_GRID_SIDE = 96

_BARE_VERTEX = """#version 330
in vec3 position, normal;
out float light;
void main() {
    light = max(dot(normalize(normal), vec3(0.5, 0.7, 0.5)), 0.0);
    gl_Position = vec4(position.x, position.z + 0.1 * position.y, 0.5 * position.z, 1.0);
}
"""
_BARE_FRAGMENT = """#version 330
in float light;
out vec4 colour;
void main() { colour = vec4(vec3(0.4, 0.7, 0.3) * light, 1.0); }
"""


def measure() -> list[Row]:
    with TemporaryDirectory() as folder:
        ticks = _STARTS_S[-1] * TICK_RATE + _FRAMES
        path = fly("battle", 1, ticks, Path(folder) / "battle.a22")
        return [*_frame_rows(Playback(open_recording(path))), *_memory_rows(path)]


def _frame_rows(playback: Playback) -> Iterator[Row]:
    surface, flat, solid = Surface(_SIZE, 0, 32), Renderer(), open_renderer()
    draw_bare = on_opengl_thread(partial(_bare_mesh, surface))
    driver = on_opengl_thread(lambda: str(opengl_context().info["GL_RENDERER"]))
    python, calls, whole, rates = [], [], [], []
    for start_s in _STARTS_S:
        python_s, flat_s, solid_s, bare_s, wall_s = [], [], [], [], []
        for number in range(_FRAMES):
            moment = playback.moment(start_s * TICK_RATE + number)
            camera = FollowCamera().at(moment, _SIZE[0] / _SIZE[1])
            draw = partial(solid.draw, surface, moment, _pose(moment, number))
            flat_s.append(cpu_seconds(partial(flat.draw, surface, moment, camera)))
            with _nothing_drawn() as skipped:
                python_s.append(cpu_seconds(draw))
            calls.append(len(skipped))
            if number % (_FRAMES // _DRAWN_FRAMES) == 0:
                started = perf_counter()
                solid_s.append(cpu_seconds(draw))
                wall_s.append(perf_counter() - started)
                bare_s.append(cpu_seconds(lambda: on_opengl_thread(draw_bare)))
        python.append(statistics.median(python_s) / statistics.median(flat_s))
        whole.append(statistics.median(solid_s) / statistics.median(bare_s))
        rates.append(1 / statistics.median(wall_s))
    yield Row("3D frame of battle: the Python side", python, "× a flat frame", at_most=1)
    yield Row("3D frame of battle: most draw calls", [max(calls)], at_most=60)
    if "llvmpipe" in driver:
        yield Row("3D frame of battle on llvmpipe", whole, "× a bare mesh", at_most=6)
    else:
        yield Row(f"3D frames on {driver}", rates, "frames/s", at_least=120)


def _pose(moment: Moment, number: int) -> CameraPose:
    """Goes once round the autopilot's jet in each repeat."""
    jet = FollowCamera().at(moment, _SIZE[0] / _SIZE[1])
    turn = 2 * np.pi * number / _FRAMES
    return looking_at((jet.x + 150 * sin(turn), jet.y + 40, 150 * cos(turn)), (jet.x, jet.y, 0))


@contextmanager
def _nothing_drawn() -> Iterator[list[None]]:
    """Counts the draw calls and skips them, with the clear and the read. Uploads still happen."""
    calls: list[None] = []
    with (
        patch.object(moderngl.VertexArray, "render", lambda *_, **__: calls.append(None)),
        patch.object(moderngl.Framebuffer, "clear", lambda *_, **__: None),
        patch.object(moderngl.Framebuffer, "read_into", lambda *_, **__: None),
    ):
        yield calls


def _bare_mesh(surface: Surface) -> Callable[[], None]:
    """18,050 lit triangles that cover the frame once, in the same kind of render target."""
    gl, side = opengl_context(), np.linspace(-1.1, 1.1, _GRID_SIDE)
    x, z = np.meshgrid(side, side)
    y = np.sin(7 * x) * np.cos(5 * z)
    down, across = np.gradient(y * 10)
    vertices = np.stack([x, y, z, -across, np.ones_like(y), -down], -1).astype("f4")
    numbers = np.arange(x.size, dtype="i4").reshape(x.shape)
    a, b, c, d = numbers[:-1, :-1], numbers[1:, :-1], numbers[1:, 1:], numbers[:-1, 1:]
    mesh = gl.vertex_array(
        gl.program(_BARE_VERTEX, _BARE_FRAGMENT),
        [(gl.buffer(vertices), "3f 3f", "position", "normal")],
        gl.buffer(np.stack([a, b, c, a, c, d], -1)),
    )
    target = RenderTarget(gl, _SIZE)

    def draw() -> None:
        target.framebuffer.use()
        target.framebuffer.clear()
        gl.enable_only(moderngl.DEPTH_TEST)
        mesh.render()
        target.copy_to(surface)

    return draw


def _memory_rows(path: Path) -> Iterator[Row]:
    short, long = (peak_mb(partial(_export, path, times * _MEMORY_S)) for times in (1, 10))
    yield Row("3D export at 160×90: peak memory", [short], "MB")
    yield Row("3D export: peak memory at ten times the length", [long / short], "×", at_most=1.2)


def _export(path: Path, seconds: int) -> None:
    from a22.main import run

    span = f"--from {_STARTS_S[0]} --to {_STARTS_S[0] + seconds}"
    options = f"--view 3d --camera chase --size 160x90 --fps 5 --force {span}"
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()) as messages:
        code = run(["export", str(path), "-o", str(path.with_suffix(".mp4")), *options.split()])
    if code:
        raise RuntimeError(f"the export ended with {code}: {messages.getvalue()}")
