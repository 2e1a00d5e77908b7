"""A height image as a lit 3D relief, and the screen that picks a flight line across it."""
