"""The director: an automatic camera that looks ahead in the recording to frame the action."""

from viewer.camera.director.director import LOOKAHEAD_TICKS, Director

__all__ = ["LOOKAHEAD_TICKS", "Director"]
