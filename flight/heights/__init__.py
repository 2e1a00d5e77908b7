"""Terrain from pictures: reading a height image, and making a mission's ground of one row."""
