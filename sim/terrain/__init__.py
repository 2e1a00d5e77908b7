"""The ground, and the inactive things that stand on it."""
