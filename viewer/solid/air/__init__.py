"""Paints the sky, the clouds, the sea, the weather and the effects in 3D."""
