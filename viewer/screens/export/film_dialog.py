"""Asks how large a film's video should be. Its shape is the one that the editor shows."""

from dataclasses import replace
from fractions import Fraction

from replay.files import free_name
from sim.units import TICK_RATE
from viewer.film.film import Film
from viewer.film.request import ExportRequest
from viewer.screens.export.dialog import CAPS
from viewer.screens.export.progress import ExportProgress
from viewer.ui.widgets import Choice, Dialog

# Each has its name, its size if the film is wide, its format and its frame rate.
_FORMS = (
    ("Full HD", (1920, 1080), ".mp4", None),
    ("HD", (1280, 720), ".mp4", None),
    ("4K", (3840, 2160), ".mp4", None),
    ("GIF", (640, 360), ".gif", None),
    ("Draft", (640, 360), ".mp4", Fraction(30)),
)


class FilmExportDialog(Dialog):
    def __init__(self, request: ExportRequest, film: Film) -> None:
        forms = []
        for name, wide, suffix, fps in _FORMS:
            size, out = film.aspect.size(wide), request.out.with_suffix(suffix)
            form = replace(request, out=out, size=size, fps=fps, film=film)
            forms.append((f"{name}, {size[0]}×{size[1]}", form))
        self._form = Choice("Size", forms, forms[0][1])
        self._cap = Choice[int | None]("Size limit", CAPS, None)
        seconds = sum(clip.length for clip in film.clips) / TICK_RATE
        words = f"{seconds:.1f} seconds at {film.aspect.value}, as you see it."
        buttons = ("Export", self._start), ("Back", None)
        super().__init__("Export the film", words, buttons, [self._form, self._cap])
        self.focus = self.buttons[0]

    def _start(self) -> None:
        request = self._form.value
        request = replace(request, out=free_name(request.out), cap_bytes=self._cap.value)
        self.window.push(ExportProgress(request))
