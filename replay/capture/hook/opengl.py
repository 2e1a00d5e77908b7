"""Reads an OpenGL window's picture through SDL, since the game need not use PyOpenGL."""

from __future__ import annotations

import sys
from functools import lru_cache
from typing import Any

_RENDERER, _BGRA, _UNSIGNED_BYTE = 0x1F01, 0x80E1, 0x1401
_DEPTH_BITS, _FRAMEBUFFER, _DEPTH, _ATTACHMENT_DEPTH_SIZE = 0x0D56, 0x8D40, 0x1801, 0x8216


def renderer_name(pygame: Any) -> str:
    import ctypes

    name = _function(pygame, "glGetString", ctypes.c_char_p, ctypes.c_uint)(_RENDERER)
    return (name or b"").decode(errors="replace")


def depth_bits(pygame: Any) -> int:
    """An old context answers the first way and a new one the second. The other is an error."""
    import ctypes

    bits, whole, pointer = ctypes.c_int(), ctypes.c_uint, ctypes.c_void_p
    _function(pygame, "glGetIntegerv", None, whole, pointer)(_DEPTH_BITS, ctypes.byref(bits))
    if _function(pygame, "glGetError", whole)():
        ask = _function(
            pygame, "glGetFramebufferAttachmentParameteriv", None, *[whole] * 3, pointer
        )
        ask(_FRAMEBUFFER, _DEPTH, _ATTACHMENT_DEPTH_SIZE, ctypes.byref(bits))
        _function(pygame, "glGetError", whole)()
    return bits.value


def read_pixels(pygame: Any, width: int, height: int) -> bytes:
    import ctypes

    pixels = ctypes.create_string_buffer(width * height * 4)
    read = _function(pygame, "glReadPixels", None, *[ctypes.c_int] * 6, ctypes.c_void_p)
    read(0, 0, width, height, _BGRA, _UNSIGNED_BYTE, pixels)
    rows, pitch = memoryview(pixels), width * 4
    return b"".join([rows[y * pitch : (y + 1) * pitch] for y in reversed(range(height))])


@lru_cache(maxsize=None)
def _function(pygame: Any, name: str, *signature: Any) -> Any:
    import ctypes

    if sys.platform == "win32":
        sdl, prototype = ctypes.CDLL("SDL2.dll"), ctypes.WINFUNCTYPE
    else:
        sdl, prototype = ctypes.CDLL(pygame.display.__file__), ctypes.CFUNCTYPE
    sdl.SDL_GL_GetProcAddress.restype = ctypes.c_void_p
    return prototype(*signature)(sdl.SDL_GL_GetProcAddress(name.encode()))
