"""A recording in memory: what was read from a file, or what a recorder has taken so far."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from itertools import chain
from operator import attrgetter
from os import PathLike
from pathlib import Path
from typing import Any

from replay.digests import combine
from replay.errors import ReplayError
from replay.format.header import End, Header
from replay.format.reader import Reader
from replay.format.spans import Commands, Edits, PackedSpan, Span, checks_between
from replay.times import clock_and_tick

StrPath = str | PathLike[str]

_SPANS_KEPT_UNPACKED = 4


class Recording:
    """The header, and the commands and edits of ticks 0 to `ticks - 1`.

    Tick n takes the game from state n to state n + 1. Spans stay packed until they are asked for,
    so a recording of hours opens at once and takes little memory.
    """

    def __init__(self, header: Header, path: Path | None) -> None:
        self.header = header
        self.path = path
        self.end: End | None = None
        self._spans: list[PackedSpan | Span] = []
        self._unpacked: dict[int, Span] = {}
        self._recent = Span(0, [], {}, [])

    @property
    def ticks(self) -> int:
        return self._spans[-1].stop if self._spans else 0

    @property
    def problem(self) -> str | None:
        """What is wrong with the file and where its good part ends, or None."""
        return None

    @property
    def complete(self) -> bool:
        return self.end is not None and self.problem is None

    @property
    def summary(self) -> Mapping[str, Any]:
        """The game's summary; empty if there is no end record."""
        return self.end.summary if self.end else {}

    @property
    def digest(self) -> str | None:
        """The digest of the final state as it was recorded, in hexadecimal."""
        return combine(self.end.digests) if self.end and self.end.digests else None

    @property
    def name(self) -> str:
        """What to call the recording in a message."""
        return str(self.path or "the recording")

    def refresh(self) -> bool:
        """Catch up with a file that is still being written. True if there was anything new."""
        return False

    def commands_at(self, tick: int) -> Commands:
        span = self._span_at(tick)
        return span.commands[tick - span.first]

    def edits_at(self, tick: int) -> Edits:
        return self._span_at(tick).edits.get(tick, ())

    def check_at(self, tick: int) -> bytes:
        """One byte for each subsystem, of the state before a tick that begins a second."""
        span = self._span_at(tick)
        return span.checks[checks_between(span.first, tick, self.header.tick_rate)]

    def changes(self) -> Iterator[tuple[int, int, int]]:
        """(tick, seat, command) whenever a seat's command changes. All seats begin at 0."""
        held = (0,) * self.header.seats
        for tick, commands, _ in self.inputs():
            if commands != held:
                for seat, command in enumerate(commands):
                    if command != held[seat]:
                        yield tick, seat, command
                held = commands

    def inputs(
        self, start: int = 0, stop: int | None = None
    ) -> Iterable[tuple[int, Commands, Edits | None]]:
        """(tick, commands, edits or None) for each tick of a range, with no Python run per tick."""
        first, commands, edits, _ = self._recent
        if stop == start + 1 and 0 <= start - first < len(commands):  # Tick by tick is common.
            return ((start, commands[start - first], edits.get(start)),)
        stop = self.ticks if stop is None else min(stop, self.ticks)
        return chain.from_iterable(self._inputs_by_span(start, stop))

    def _inputs_by_span(
        self, start: int, stop: int
    ) -> Iterator[Iterator[tuple[int, Commands, Edits | None]]]:
        while start < stop:
            span = self._span_at(start)
            ticks = range(start, min(stop, span.stop))
            commands = span.commands[start - span.first : ticks.stop - span.first]
            yield zip(ticks, commands, map(span.edits.get, ticks), strict=True)
            start = ticks.stop

    def _span_at(self, tick: int) -> Span:
        if not 0 <= tick - self._recent.first < len(self._recent.commands):
            self._recent = self._find_span(tick)
        return self._recent

    def _find_span(self, tick: int) -> Span:
        if not 0 <= tick < self.ticks:
            raise IndexError(f"no tick {tick} in a recording of {self.ticks} ticks")
        span = self._spans[bisect_right(self._spans, tick, key=attrgetter("first")) - 1]
        if isinstance(span, Span):
            return span
        if span.first not in self._unpacked:
            if len(self._unpacked) >= _SPANS_KEPT_UNPACKED:
                del self._unpacked[next(iter(self._unpacked))]
            self._unpacked[span.first] = span.unpack(self.header)
        return self._unpacked[span.first]


class _FileRecording(Recording):
    def __init__(self, reader: Reader) -> None:
        super().__init__(reader.header, reader.path)
        self._stamp: tuple[int, int] | None = None  # The file's size and time when last looked at.
        self._adopt(reader)

    @property
    def problem(self) -> str | None:
        if self._reader.damage is None:
            return None
        good_part = clock_and_tick(self.ticks, self.header.tick_rate)
        return f"good up to {good_part}: {self._reader.damage}"

    def refresh(self) -> bool:
        if self.end is not None:
            return False
        reader, ticks = self._reader, self.ticks
        try:
            status = reader.path.stat()
            stamp = status.st_size, status.st_mtime_ns
            if stamp == self._stamp:
                return False
            if not reader.resume():
                reader = Reader(reader.path)  # Repacking moved the offsets, but not the ticks.
        except (OSError, ReplayError):
            return False  # The file is gone or half replaced, but what was read still plays.
        self._stamp = stamp
        if reader.header != self.header or reader.ticks < ticks:
            return False
        self._adopt(reader)
        return self.ticks > ticks or self.end is not None

    def _adopt(self, reader: Reader) -> None:
        self._reader = reader
        self._spans = [*reader.spans]
        self._unpacked.clear()
        self.end = reader.end


class Snapshot(Recording):
    """A recording as it stands, which never looks at its file again. It can be pickled."""

    def __init__(self, source: Recording) -> None:
        super().__init__(source.header, source.path)
        self.end = source.end
        self._spans = [it if isinstance(it, PackedSpan) else deepcopy(it) for it in source._spans]
        self._problem = source.problem

    @property
    def problem(self) -> str | None:
        return self._problem


def open_recording(path: StrPath) -> Recording:
    """Read the good part of a file. Raises ReplayError if there is none, or the file is refused."""
    return _FileRecording(Reader(Path(path)))


def as_recording(source: Recording | StrPath) -> Recording:
    return source if isinstance(source, Recording) else open_recording(source)
