"""The art of things: layered shapes in data files, posed, shaded and drawn as sprites."""

from viewer.flat.sprites.painter import ThingPainter

__all__ = ["ThingPainter"]
