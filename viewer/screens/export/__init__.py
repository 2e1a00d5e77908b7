"""Exporting from the window: choose a clip, choose its form, and watch it being made."""

from pathlib import Path

from viewer.screens.app import App
from viewer.screens.export.clips import ClipChooser
from viewer.screens.export.dialog import ExportDialog, clip_order

__all__ = ["ExportDialog", "clip_order", "open_clips"]


def open_clips(app: App, recording: Path, seat: int = 0) -> None:
    """Offers the three best moments of a flight, a reel of them, or the whole."""
    with app.refusing("This flight cannot be exported"):
        app.window.push(ClipChooser(app, recording, seat))
