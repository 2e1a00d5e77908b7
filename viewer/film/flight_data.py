"""Exports a range of a flight as Tacview or CSV data."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from fractions import Fraction
from io import TextIOWrapper
from typing import IO, TextIO
from zipfile import ZIP_DEFLATED, ZipFile

from flight.reports.acmi import AcmiWriter
from flight.reports.telemetry import TelemetryWriter
from flight.session.playback import Playback
from replay.files import Destination
from sim.units import TICK_RATE
from viewer.film.request import ExportRequest
from viewer.video.timing import FrameSchedule
from viewer.video.writer import ExportListener, ExportResult

_DEFAULT_RATE = Fraction(10)
_ZIPPED = ".zip.acmi"  # Tacview recognises a zipped file by this ending.


def write_data(
    request: ExportRequest, playback: Playback, start: float, end: float, listener: ExportListener
) -> ExportResult:
    """Writes the frame times of a video at `request.fps`, and then the end of the range."""
    schedule = FrameSchedule(start, end, TICK_RATE, request.fps or _DEFAULT_RATE)
    total, done, time = len(schedule) + 1, 0, start
    destination = Destination(request.out, request.overwrite, listener.warn)
    with _text_file(destination) as text:
        table: AcmiWriter | TelemetryWriter
        if request.suffix == ".acmi":
            table = AcmiWriter(text, playback.setup, playback.recording.header.date)
        else:
            table = TelemetryWriter(text, request.follow)
        while done < total and not listener.cancelled():
            time = schedule[done].time if done < len(schedule) else end
            table.add(playback.moment(time))
            done += 1
            listener.advance(done, total)
    path, seconds = destination.path, (time - start) / TICK_RATE
    return ExportResult(path, path.stat().st_size, seconds, done, done == total)


@contextmanager
def _text_file(destination: Destination) -> Iterator[TextIO]:
    with ExitStack() as stack:
        file: IO[bytes] = stack.enter_context(destination.open())
        if destination.path.name.lower().endswith(_ZIPPED):
            archive = stack.enter_context(ZipFile(file, "w", ZIP_DEFLATED))
            file = stack.enter_context(archive.open("flight.txt.acmi", "w"))
        text = TextIOWrapper(file, "utf-8", "replace", newline="")
        yield text
        text.detach()
