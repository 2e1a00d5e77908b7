"""Paints a picture in 3D, with OpenGL. Its modules import moderngl, but the package does not."""

from typing import TYPE_CHECKING

from viewer.gfx.opengl import require_opengl

if TYPE_CHECKING:
    from viewer.solid.renderer import SolidRenderer


def open_renderer() -> "SolidRenderer":
    """Raises NoOpenGLError if this machine cannot draw in 3D."""
    require_opengl()
    from viewer.solid.renderer import SolidRenderer

    return SolidRenderer()
