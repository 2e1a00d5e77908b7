"""Brushes that know pixels and nothing of the game. All of them place things within a pixel."""
