"""Walks through a flight, and hands each instant to a table."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from fractions import Fraction
from io import TextIOWrapper
from typing import IO, TextIO
from zipfile import ZIP_DEFLATED, ZipFile

from flight.session.playback import Playback
from replay.files import Destination
from sim.units import TICK_RATE
from viewer.film.data.acmi import Acmi
from viewer.film.data.telemetry import Telemetry
from viewer.film.order import Order
from viewer.video.grid import Grid, Pace, Passage
from viewer.video.writer import Watcher, Written

_USUAL_RATE = Fraction(10)
_ZIPPED = ".zip.acmi"  # Tacview goes by the name.


def write_data(
    order: Order, playback: Playback, start: float, end: float, watcher: Watcher
) -> Written:
    """The instants are those of a video at `order.fps`, and the very end."""
    grid = Grid([Passage(start, end, Pace())], TICK_RATE, order.fps or _USUAL_RATE)
    total, done, time = len(grid) + 1, 0, start
    destination = Destination(order.out, order.overwrite, watcher.warn)
    with _text_file(destination) as text:
        table: Acmi | Telemetry
        if order.suffix == ".acmi":
            table = Acmi(text, playback.setup, playback.recording.header.date)
        else:
            table = Telemetry(text, order.follow)
        while done < total and not watcher.cancelled():
            time = grid[done].time if done < len(grid) else end
            table.add(playback.moment(time))
            done += 1
            watcher.advance(done, total)
    path, seconds = destination.path, (time - start) / TICK_RATE
    return Written(path, path.stat().st_size, seconds, done, done == total)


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
