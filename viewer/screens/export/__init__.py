"""Exporting from the window: choose a clip, choose its form, and watch it being made."""

from pathlib import Path

from flight.cut import Cut
from viewer.screens.app import App
from viewer.screens.export.clips import ClipChooser
from viewer.screens.export.dialog import ExportDialog, clip_order

__all__ = ["open_clips", "open_export"]


def open_clips(app: App, recording: Path) -> None:
    """Offers the three best moments of a flight, a reel of them, or the whole."""
    with app.refusing("This flight cannot be exported"):
        app.window.push(ClipChooser(app, recording))


def open_export(app: App, recording: Path, first_tick: int, end_tick: int, cut: Cut) -> None:
    order = clip_order(recording, range(first_tick, end_tick), cut)
    app.window.push(ExportDialog("Export", order))
