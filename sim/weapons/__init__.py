"""Mounts, projectiles and what happens where they land."""
