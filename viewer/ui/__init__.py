"""The window, its input and its widgets. They know no game."""
