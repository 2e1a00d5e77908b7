"""What has happened so far: every event, and where things were every few ticks."""

from array import array
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.events import Event, Kind

Rows = NDArray[Any]

SAMPLE_TICKS = 6

_MOST_SPARE_ROWS = 1 << 24

KINDS = tuple(Kind)
CODE = {kind: code for code, kind in enumerate(KINDS)}

# The fields of sim.events.Event. `kind` is a CODE; `label` and `text` are for History.text.
EVENT = np.dtype(
    [
        ("tick", "i4"),
        ("kind", "u1"),
        ("side", "u1"),
        ("model", "i2"),
        ("weapon", "i2"),
        ("thing", "i4"),
        ("other", "i4"),
        *((name, "f4") for name in ("x", "y", "vx", "vy", "angle", "value")),
        ("label", "i4"),
        ("text", "i4"),
    ]
)

# One moving thing after `tick` steps. Cannon rounds and whatever stands still are left out.
# `power` is an airplane's throttle, or 1 while a rocket motor burns. A wreck has health 0.
SAMPLE = np.dtype(
    [
        ("tick", "i4"),
        ("thing", "i4"),
        ("model", "i2"),
        ("side", "u1"),
        ("x", "f4"),
        ("y", "f4"),
        *((name, "f2") for name in ("angle", "power", "health")),
    ]
)


class _Log:
    """Packed rows in tick order, with room to grow."""

    def __init__(self, dtype: np.dtype[Any]) -> None:
        self._rows: Rows = np.empty(4096, dtype)
        self._ticks = array("q")  # Those that have rows.
        self._starts = array("q", [0])  # The first row of each, and then the number of rows.

    @property
    def nbytes(self) -> int:
        return self._starts[-1] * self._rows.itemsize

    def extend(self, tick: int, rows: Sequence[tuple[Any, ...]]) -> None:
        start = self._starts[-1]
        end = start + len(rows)
        if end > len(self._rows):
            # Room takes no memory until it is written, but moving needs twice the rows' own.
            self._rows = self._moved(start, min(16 * end, end + _MOST_SPARE_ROWS))
        self._rows[start:end] = rows
        self._ticks.append(tick)
        self._starts.append(end)

    def between(self, first_tick: int, end_tick: int) -> Rows:
        first, end = bisect_left(self._ticks, first_tick), bisect_left(self._ticks, end_tick)
        rows = self._rows[self._starts[first] : self._starts[end]]
        rows.flags.writeable = False
        return rows

    def truncate(self, end_tick: int) -> None:
        kept = bisect_left(self._ticks, end_tick)
        del self._ticks[kept:], self._starts[kept + 1 :]

    def copy(self, end_tick: int) -> "_Log":
        copy = _Log(self._rows.dtype)
        copy._ticks, copy._starts = self._ticks[:], self._starts[:]
        copy.truncate(end_tick)
        copy._rows = self._moved(copy._starts[-1], len(self._rows))
        return copy

    def _moved(self, count: int, room: int) -> Rows:
        rows = np.empty(room, self._rows.dtype)
        rows[:count] = self._rows[:count]
        return rows


class History:
    """Covers the first `ticks` steps. Queries return read-only numpy rows, in tick order."""

    def __init__(self) -> None:
        self.ticks = 0
        self._events = _Log(EVENT)
        self._samples = _Log(SAMPLE)
        self._texts = [""]
        self._text_numbers = {"": 0}

    @property
    def nbytes(self) -> int:
        return self._events.nbytes + self._samples.nbytes

    def append(self, events: Sequence[Event], samples: Sequence[tuple[Any, ...]] = ()) -> None:
        """Adds one step: its events, and after every SAMPLE_TICKS steps the world's samples."""
        if events:
            self._events.extend(self.ticks, [self._packed(event) for event in events])
        self.ticks += 1
        if samples:
            self._samples.extend(self.ticks, samples)

    def truncate(self, ticks: int) -> None:
        """Forgets all but the first `ticks` steps, as a rollback must."""
        self.ticks = min(self.ticks, ticks)
        self._events.truncate(ticks)
        self._samples.truncate(ticks + 1)

    def copy(self, ticks: int) -> "History":
        """The first `ticks` steps, for a branch to carry on from."""
        copy = History()
        copy.ticks = min(self.ticks, ticks)
        copy._events, copy._samples = self._events.copy(ticks), self._samples.copy(ticks + 1)
        copy._texts, copy._text_numbers = self._texts.copy(), self._text_numbers.copy()
        return copy

    def events(self, first_tick: int, end_tick: int, *kinds: Kind) -> Rows:
        """EVENT rows from `first_tick` up to but not including `end_tick`, of any or all kinds."""
        rows = self._events.between(first_tick, end_tick)
        if not kinds:
            return rows
        wanted = np.zeros(len(KINDS), bool)
        wanted[[CODE[kind] for kind in kinds]] = True
        chosen: Rows = rows[wanted[rows["kind"]]]
        return chosen

    def samples(self, first_tick: int, end_tick: int) -> Rows:
        """SAMPLE rows from `first_tick` up to but not including `end_tick`."""
        return self._samples.between(first_tick, end_tick)

    def track(self, thing: int, first_tick: int, end_tick: int) -> Rows:
        """The samples of one thing."""
        rows = self.samples(first_tick, end_tick)
        own: Rows = rows[rows["thing"] == thing]
        return own

    def text(self, number: int) -> str:
        """The words behind an event row's `label` or `text`."""
        return self._texts[number]

    def unpack(self, rows: Rows) -> list[Event]:
        """Event rows as objects, for when there are few."""
        events = []
        for tick, kind, side, model, weapon, thing, other, x, y, *rest in rows.tolist():
            event = Event(tick, KINDS[kind], x, y)
            event.side, event.model, event.weapon = side, model, weapon
            event.thing, event.other = thing, other
            event.vx, event.vy, event.angle, event.value, label, text = rest
            event.label, event.text = self._texts[label], self._texts[text]
            events.append(event)
        return events

    def _packed(self, event: Event) -> tuple[Any, ...]:
        return (
            *(event.tick, CODE[event.kind], event.side, event.model, event.weapon),
            *(event.thing, event.other, event.x, event.y, event.vx, event.vy),
            *(event.angle, event.value, self._number(event.label), self._number(event.text)),
        )

    def _number(self, text: str) -> int:
        if text not in self._text_numbers:
            self._text_numbers[text] = len(self._texts)
            self._texts.append(text)
        return self._text_numbers[text]
