"""The ground of a mission: generated from a seed, or read from a height file."""
