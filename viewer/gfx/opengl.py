"""An OpenGL 3.3 context that needs no window, and a framebuffer that is read into a surface."""

import sys
import threading
from typing import Any

import moderngl
import pygame
from pygame import Surface

from replay import ReplayError

_SAMPLES = 4
_ADVICE = (
    "install Mesa; on Debian or Ubuntu, apt install libegl1 libgl1 libgl1-mesa-dri"
    if sys.platform == "linux"
    else "install the graphics card's driver"
)

_thread = threading.local()


class NoOpenGLError(ReplayError):
    """This machine cannot draw in 3D."""


def opengl_context() -> moderngl.Context:
    """The calling thread's own context, since one cannot be current on two threads."""
    if not hasattr(_thread, "context"):
        backend: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
        try:
            _thread.context = moderngl.create_context(330, standalone=True, **backend)
        except Exception:  # moderngl raises plain Exception.
            raise NoOpenGLError(f"the 3D view needs OpenGL 3.3: {_ADVICE}") from None
        _thread.context.gc_mode = "auto"
    context: moderngl.Context = _thread.context
    return context


class RenderTarget:
    """Multisampled colour and depth."""

    def __init__(self, gl: moderngl.Context, size: tuple[int, int]) -> None:
        self.size = size
        self._gl = gl
        samples = min(_SAMPLES, gl.max_samples)
        self.framebuffer = gl.framebuffer(
            gl.renderbuffer(size, samples=samples), gl.depth_renderbuffer(size, samples=samples)
        )
        self._resolved = gl.framebuffer(gl.renderbuffer(size))
        self._pixels = bytearray(4 * size[0] * size[1])

    def copy_to(self, surface: Surface) -> None:
        self._gl.copy_framebuffer(self._resolved, self.framebuffer)
        self._resolved.read_into(self._pixels, components=4)
        image = pygame.image.frombuffer(self._pixels, self.size, "RGBX")
        surface.blit(pygame.transform.flip(image, False, True), (0, 0))
