"""The library: every recording in the folder, to sort, search, watch, rename or delete."""

from viewer.screens.library.screen import Library

__all__ = ["Library"]
