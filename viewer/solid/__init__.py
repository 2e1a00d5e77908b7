"""Paints a picture in 3D, with OpenGL."""
