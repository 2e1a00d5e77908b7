"""A flight as numbers, for other programs."""
