"""An OpenGL 3.3 context that needs no window, and a framebuffer that is read into a surface.

moderngl is imported only when a context is wanted, so this module is safe to import anywhere.
"""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from pygame import Surface

from replay import ReplayError
from viewer.stderr import stderr_muted

if TYPE_CHECKING:
    import moderngl

Result = TypeVar("Result")

_SAMPLES = 4
_ADVICE = (
    "install Mesa; on Debian or Ubuntu, apt install libegl1 libgl1 libgl1-mesa-dri"
    if sys.platform == "linux"
    else "install the graphics card's driver"
)

_COVER_SCREEN = """#version 330
void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }
"""
# Averages the samples, and leaves the rows and the channels in the order that a surface has them.
_RESOLVE = """#version 330
uniform sampler2DMS frame;
out vec4 colour;
void main() {
    ivec2 pixel = ivec2(gl_FragCoord.x, textureSize(frame).y - gl_FragCoord.y);
    colour = vec4((SAMPLES).bgr * SHARE, 1.0);
}
"""
_BGRX_MASKS = 0xFF0000, 0xFF00, 0xFF

_thread = threading.local()


class NoOpenGLError(ReplayError):
    """This machine cannot draw in 3D."""


def opengl_thread() -> ThreadPoolExecutor:
    """The thread that does OpenGL for the caller's.

    SDL may show a window through OpenGL, and expects its own context to stay current there.
    """
    if not hasattr(_thread, "worker"):
        _thread.worker = ThreadPoolExecutor(1, "opengl")
    worker: ThreadPoolExecutor = _thread.worker
    return worker


def on_opengl_thread(work: Callable[[], Result]) -> Result:
    return opengl_thread().submit(work).result()


def require_opengl() -> None:
    """Raises NoOpenGLError, which names what to install."""
    on_opengl_thread(opengl_context)


def opengl_context() -> moderngl.Context:
    """The calling thread's own context, since one cannot be current on two threads."""
    if not hasattr(_thread, "owner"):
        _thread.owner = _ContextOwner(_new_context())
    context: moderngl.Context = _thread.owner.context
    return context


class _ContextOwner:
    """Releases a thread's context when the thread ends."""

    def __init__(self, context: moderngl.Context) -> None:
        self.context = context
        # Python may collect garbage on any thread, so dead objects wait for `context.gc()`.
        context.gc_mode = "context_gc"

    def __del__(self) -> None:
        self.context.gc()
        self.context.release()


def _new_context() -> moderngl.Context:
    try:
        import moderngl
    except ImportError as error:
        raise NoOpenGLError(f"the 3D view needs moderngl ({error}): pip install moderngl") from None
    backends: list[dict[str, Any]] = [{}]
    if sys.platform == "linux":
        # EGL needs no display. Where its first device is not usable, a later one may be.
        backends = [{"backend": "egl", "device_index": index} for index in range(4)]
        backends += [{}] if os.environ.get("DISPLAY") else []
    for backend in backends:
        with stderr_muted(), suppress(Exception):  # moderngl raises plain Exception.
            return moderngl.create_context(330, standalone=True, **backend)
    raise NoOpenGLError(f"the 3D view needs OpenGL 3.3: {_ADVICE}")


class RenderTarget:
    """Multisampled colour and depth."""

    def __init__(self, gl: moderngl.Context, size: tuple[int, int]) -> None:
        limit = gl.info["GL_MAX_TEXTURE_SIZE"]
        if max(size) > limit:
            raise NoOpenGLError(f"this OpenGL driver draws at most {limit} pixels on a side")
        self.size = size
        self._gl = gl
        samples = min(_SAMPLES, gl.max_samples)
        self._colour = gl.texture(size, 4, samples=samples)
        self.framebuffer = gl.framebuffer(
            self._colour, gl.depth_renderbuffer(size, samples=samples)
        )
        self._resolved = gl.framebuffer(gl.renderbuffer(size))
        total = " + ".join(f"texelFetch(frame, pixel, {number})" for number in range(samples))
        source = _RESOLVE.replace("SAMPLES", total).replace("SHARE", str(1 / samples))
        self._resolve = gl.vertex_array(gl.program(_COVER_SCREEN, source), [])

    def copy_to(self, surface: Surface) -> None:
        """An ordinary 32-bit surface is filled in place, with no copy."""
        self._resolved.use()
        self._gl.enable_only(self._gl.NOTHING)
        self._colour.use(0)
        self._resolve.render(vertices=3)
        direct = surface.get_masks()[:3] == _BGRX_MASKS and surface.get_pitch() == 4 * surface.width
        pixels = surface if direct else Surface(self.size, 0, 32, (*_BGRX_MASKS, 0))
        self._resolved.read_into(pixels.get_view("0"), components=4)
        if not direct:
            surface.blit(pixels, (0, 0))
