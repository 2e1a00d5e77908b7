"""Surfaces, brushes, text and the texture cache. They know no game."""
