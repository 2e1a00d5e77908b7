"""Cameras: where to look at each moment."""
