"""Exporting from the window: choose a clip, choose its form, and watch it being made."""

from pathlib import Path

from viewer.screens.app import App
from viewer.screens.export.clips import ClipChooser
from viewer.screens.export.dialog import ExportDialog

__all__ = ["ExportDialog", "open_clips"]


def open_clips(app: App, recording: Path, seat: int = 0) -> None:
    """Offers the three best moments of a flight, a reel of them, or the whole."""
    with app.error_dialog("This flight cannot be exported"):
        app.window.push(ClipChooser(app, recording, seat))
