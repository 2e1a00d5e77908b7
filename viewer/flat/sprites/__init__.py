"""The art of things: layered shapes in data files, posed, lit and stamped on a frame."""

from viewer.flat.sprites.painter import ThingPainter

__all__ = ["ThingPainter"]
