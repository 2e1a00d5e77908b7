"""A window that scrubs through a recording like a video player. It knows no game."""
