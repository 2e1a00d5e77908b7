"""The art of things: layered shapes in data files, posed, lit and stamped on a frame."""

from viewer.draw.sprites.painter import ThingPainter

__all__ = ["ThingPainter"]
