"""One 3D renderer for the tests, since compiling its shaders would be most of each one's work."""

from functools import cache

from viewer.solid import open_renderer

warm_solid_renderer = cache(open_renderer)
