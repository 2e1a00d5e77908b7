"""The level editor, and the screen that makes terrain of a picture."""
