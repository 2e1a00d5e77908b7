"""Shows an export as it runs, and then where its file is."""

import webbrowser
from functools import partial
from threading import Thread

from pygame import FRect

from viewer.film.background import BackgroundExport, ExportFailure, ExportOutcome
from viewer.film.request import ExportRequest
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.ui.widgets import Button, Dialog, Widget
from viewer.video.budget import format_bytes
from viewer.video.meter import ProgressMeter
from viewer.video.writer import ExportResult


class _ProgressBar(Widget):
    def __init__(self, meter: ProgressMeter) -> None:
        super().__init__()
        self.enabled = False
        self._meter = meter

    def draw(self, canvas: Canvas, focused: bool) -> None:
        track, share = FRect(*self.rect.topleft, self.rect.width, 10), self._meter.share
        canvas.box(track, theme.RULE, 5)
        canvas.box((*track.topleft, max(10, track.width * share), track.height), theme.ACCENT, 5)
        canvas.text(str(self._meter), (track.left, track.bottom + 30), theme.SMALL)
        canvas.text(f"{share:.0%}", (track.right, track.bottom + 30), theme.NUMBER, "right")


class ExportProgress(Dialog):
    """If it is hidden the export goes on, and ends with a notice. Closing the window cancels."""

    def __init__(self, request: ExportRequest) -> None:
        self._export = BackgroundExport(request)
        self._hidden = False
        super().__init__("Exporting", request.out.name, (), [_ProgressBar(self._export.meter)])
        self.buttons = [Button("Hide", self.back), Button("Cancel", self._export.cancel)]
        self.widgets += self.buttons

    def update(self, elapsed_s: float) -> None:
        export, shown = self._export, self._export.meter.share
        export.poll()
        if export.ending is not None:
            self.window.replace(_report(export.ending, export.warnings))
        elif export.meter.share != shown:
            self.window.redraw()

    def back(self) -> None:
        self._hidden = True
        self.window.pop()

    def leave(self) -> None:
        if self._hidden:
            Thread(target=self._notify_at_end).start()
        else:
            self._export.close()

    def _notify_at_end(self) -> None:
        self._export.poll(None)
        report = _report(self._export.close(), self._export.warnings)
        self.window.notify(f"{report.title}: {report.message}")


def _report(ending: ExportOutcome, warnings: list[str]) -> Dialog:
    if isinstance(ending, ExportFailure):
        return Dialog("The export failed", ending.message)
    if not isinstance(ending, ExportResult):
        return Dialog("Export cancelled", "Nothing was written.")
    path = ending.path.resolve()
    title = "Export finished" if ending.whole else "Export cancelled, with what was done kept"
    message = "\n".join(
        [str(path), f"{ending.seconds:.1f} s, {format_bytes(ending.size_bytes)}", *warnings]
    )
    show = partial(webbrowser.open, path.parent.as_uri())
    return Dialog(title, message, (("Done", None), ("Show the folder", show)), width=1000)
