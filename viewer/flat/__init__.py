"""Paints a picture side-on, with pygame."""
