"""What has happened so far: the events, and where things were every few ticks.

A history is bounded, whatever a mission does. Whether a row is kept depends only on the rows
before it, so live play, a replay and a rollback all keep the same ones.
"""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.events import Event, Kind
from sim.units import TICK_RATE

Rows = NDArray[Any]

SAMPLE_TICKS = 6

# Past this many samples, only the seats' jets are sampled. It is three hours of `battle`.
MAX_SAMPLES = 10_000_000

GAP_NOTICE = "too much happens to show it all; a22 events lists every event"

_MAX_SPARE_BYTES = 400 << 20


class EventLimit(NamedTuple):
    """How many events of one kind are kept, in any one second and in a whole flight."""

    per_second: int
    total: int


# The totals are about five hours of `battle`. Text events get lower limits, since people read them.
EVENT_LIMITS = {
    **dict.fromkeys(Kind, EventLimit(2_000, 50_000)),
    **dict.fromkeys((Kind.SHOT, Kind.BLAST, Kind.HIT, Kind.BOUNCE), EventLimit(2_000, 1_000_000)),
    Kind.DIALOG: EventLimit(32, 10_000),
    Kind.OBJECTIVE: EventLimit(64, 10_000),
}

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


@cache
def _mask_of(kinds: tuple[Kind, ...]) -> Rows:
    """It is indexed by CODE."""
    return np.array([kind in kinds for kind in KINDS])


class _RowLog:
    """Packed rows in tick order, with room to grow."""

    def __init__(self, dtype: np.dtype[Any]) -> None:
        self._rows: Rows = np.empty(4096, dtype)
        self._ticks = array("q")  # Those that have rows.
        self._starts = array("q", [0])  # The first row of each, and then the number of rows.

    @property
    def count(self) -> int:
        return self._starts[-1]

    @property
    def nbytes(self) -> int:
        return self.count * self._rows.itemsize

    def extend(self, tick: int, rows: Sequence[tuple[Any, ...]]) -> None:
        start = self._starts[-1]
        end = start + len(rows)
        if end > len(self._rows):
            # Spare capacity uses no memory until it is written, but each resize copies every row.
            spare = min(15 * end, _MAX_SPARE_BYTES // self._rows.itemsize)
            self._rows = self._resized(start, end + spare)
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

    def copy(self, end_tick: int) -> "_RowLog":
        copy = _RowLog(self._rows.dtype)
        copy._ticks, copy._starts = self._ticks[:], self._starts[:]
        copy.truncate(end_tick)
        copy._rows = self._resized(copy._starts[-1], len(self._rows))
        return copy

    def _resized(self, count: int, capacity: int) -> Rows:
        rows = np.empty(capacity, self._rows.dtype)
        rows[:count] = self._rows[:count]
        return rows


class History:
    """Covers the first `ticks` steps. Queries return read-only numpy rows, in tick order."""

    def __init__(self) -> None:
        self.ticks = 0
        self.first_gap_tick: int | None = None  # The first step of which something was left out.
        self._events = _RowLog(EVENT)
        self._samples = _RowLog(SAMPLE)
        self._texts = [""]
        self._text_numbers = {"": 0}
        # The ticks of the kept events, by kind and by whether they concern a seat's jet.
        self._kept: dict[tuple[Kind, bool], array[int]] = defaultdict(lambda: array("i"))

    @property
    def nbytes(self) -> int:
        return self._events.nbytes + self._samples.nbytes

    @property
    def texts(self) -> Sequence[str]:
        """Every name, label and line of dialog so far."""
        return self._texts

    def append(
        self,
        events: Sequence[Event],
        samples: Sequence[tuple[Any, ...]] = (),
        jets: Container[int] = (),
    ) -> None:
        """Adds one step: its events, and after every SAMPLE_TICKS steps the world's samples.

        Events about the seats' `jets` are counted apart, so that no flood can crowd them out.
        """
        rows = [self._to_row(event) for event in events if self._count_if_allowed(event, jets)]
        kept_samples = samples
        if samples and self._samples.count >= MAX_SAMPLES:
            kept_samples = [sample for sample in samples if sample[1] in jets]
        whole = len(rows) == len(events) and len(kept_samples) == len(samples)
        if not whole and self.first_gap_tick is None:
            self.first_gap_tick = self.ticks
        if rows:
            self._events.extend(self.ticks, rows)
        self.ticks += 1
        if kept_samples:
            self._samples.extend(self.ticks, kept_samples)

    def skip_to(self, ticks: int) -> None:
        """Adds steps of which nothing is kept."""
        self.ticks = ticks

    def truncate(self, ticks: int) -> None:
        """Forgets all but the first `ticks` steps, as a rollback must."""
        self.ticks = min(self.ticks, ticks)
        self._events.truncate(ticks)
        self._samples.truncate(ticks + 1)
        for kept in self._kept.values():
            del kept[bisect_left(kept, ticks) :]
        if self.first_gap_tick is not None and self.first_gap_tick >= ticks:
            self.first_gap_tick = None

    def copy(self, ticks: int) -> "History":
        """The first `ticks` steps, for a branch to carry on from."""
        copy = History()
        copy.ticks, copy.first_gap_tick = self.ticks, self.first_gap_tick
        copy._events, copy._samples = self._events.copy(ticks), self._samples.copy(ticks + 1)
        copy._texts, copy._text_numbers = self._texts.copy(), self._text_numbers.copy()
        copy._kept.update((key, kept[:]) for key, kept in self._kept.items())
        copy.truncate(ticks)
        return copy

    def events(self, first_tick: int, end_tick: int, *kinds: Kind) -> Rows:
        """EVENT rows from `first_tick` up to but not including `end_tick`, of any or all kinds."""
        rows = self._events.between(first_tick, end_tick)
        if not kinds:
            return rows
        return rows.compress(_mask_of(kinds).take(rows["kind"]))

    def samples(self, first_tick: int, end_tick: int) -> Rows:
        """SAMPLE rows from `first_tick` up to but not including `end_tick`."""
        return self._samples.between(first_tick, end_tick)

    def track(self, thing: int, first_tick: int, end_tick: int) -> Rows:
        """The samples of one thing."""
        rows = self.samples(first_tick, end_tick)
        return rows.compress(rows["thing"] == thing)

    def text(self, number: int) -> str:
        """The string that an event row's `label` or `text` refers to."""
        return self._texts[number]

    def number_of(self, text: str) -> int | None:
        """The reverse of `text`, if any event has used this one."""
        return self._text_numbers.get(text)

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

    def _count_if_allowed(self, event: Event, jets: Container[int]) -> bool:
        """Counts the event against the limits of its kind, unless it is past them."""
        per_second, total = EVENT_LIMITS[event.kind]
        kept = self._kept[event.kind, event.thing in jets or event.other in jets]
        crowded = len(kept) >= per_second and kept[-per_second] > self.ticks - TICK_RATE
        if crowded or len(kept) >= total:
            return False
        kept.append(self.ticks)
        return True

    def _to_row(self, event: Event) -> tuple[Any, ...]:
        return (
            *(event.tick, CODE[event.kind], event.side, event.model, event.weapon),
            *(event.thing, event.other, event.x, event.y, event.vx, event.vy),
            *(
                event.angle,
                event.value,
                self._text_number(event.label),
                self._text_number(event.text),
            ),
        )

    def _text_number(self, text: str) -> int:
        if text not in self._text_numbers:
            self._text_numbers[text] = len(self._texts)
            self._texts.append(text)
        return self._text_numbers[text]
