"""The head-up display. Like the picture beneath it, it is a pure function of the moment."""

from viewer.hud.display import Hud

__all__ = ["Hud"]
