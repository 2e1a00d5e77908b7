"""A flight's events as text: the entries of the event list, and their marks on the timeline."""

from bisect import insort
from typing import NamedTuple

import numpy as np

from flight.reports.statistics import Party, Roster
from flight.session.history import CODE, GAP_NOTICE, History
from sim.events import Event, Kind
from sim.setup.models import Catalogue
from sim.units import AIR, NOBODY, SEA, TICK_RATE
from viewer.flat.palette import SIDE_COLOURS, mix
from viewer.gfx import theme
from viewer.gfx.text import Colour
from viewer.ui.timeline.ruler import Mark, MarkShape

_BURST_TICKS = 2 * TICK_RATE  # Hits between the same two within this time are one entry.
_VERBS = {AIR: "shoots down", SEA: "sinks"}
_STATUS_COLOURS = {"done": theme.GOOD, "won": theme.GOOD, "active": theme.MUTED}
_LOGGED_KINDS = (
    *(Kind.KILL, Kind.HIT, Kind.LAUNCH, Kind.TRAP, Kind.BOLTER, Kind.LANDING),
    *(Kind.CAPTURE, Kind.DIALOG, Kind.OBJECTIVE, Kind.OUTCOME),
)


class LogEntry(NamedTuple):
    mark: Mark
    thing: int = NOBODY  # What the camera follows when the entry is opened.


class EventLog:
    """Grows with the history. `major` marks concern a seat, and lie over the `minor` ones."""

    def __init__(self, history: History, catalogue: Catalogue) -> None:
        self.entries: list[LogEntry] = []
        self.major: list[Mark] = []
        self.minor: list[Mark] = []
        self._history = history
        self._models = catalogue.models
        self._roster = Roster(history, catalogue)
        self._known_ticks = 0
        self._last_hits: dict[tuple[int, int], int] = {}

    def update(self) -> None:
        history = self._history
        if history.ticks == self._known_ticks:
            return
        rows = history.events(self._known_ticks, history.ticks, *_LOGGED_KINDS)
        gap, first_tick = history.first_gap_tick, self._known_ticks
        self._known_ticks = history.ticks
        jets = self._roster.jets()
        of_a_seat = np.isin(rows["thing"], jets) | np.isin(rows["other"], jets)
        logged = of_a_seat | (rows["kind"] != CODE[Kind.HIT])
        events = history.unpack(rows[logged])
        fatal = {(event.tick, event.thing) for event in events if event.kind is Kind.KILL}
        for event, own in zip(events, of_a_seat[logged].tolist(), strict=True):
            if event.kind is Kind.HIT and (
                self._continues_burst(event) or (event.tick, event.thing) in fatal
            ):
                continue
            mark = Mark(event.tick + 1, *self._describe(event, own))
            self.entries.append(LogEntry(mark, event.thing))
            major = (own and event.kind is not Kind.HIT) or event.kind is Kind.OUTCOME
            (self.major if major else self.minor).append(mark)
        if gap is not None and gap >= first_tick:
            mark = Mark(gap + 1, MarkShape.DOT, theme.ACCENT, GAP_NOTICE.capitalize())
            insort(self.entries, LogEntry(mark), key=lambda entry: entry.mark.tick)

    def _continues_burst(self, hit: Event) -> bool:
        last = self._last_hits.get((hit.other, hit.thing))
        self._last_hits[hit.other, hit.thing] = hit.tick
        return last is not None and hit.tick - last < _BURST_TICKS

    def _describe(self, event: Event, own: bool) -> tuple[MarkShape, Colour, str]:
        subject = self._roster.party(event.thing) or Party(NOBODY, self._roster.title(event.model))
        other = self._roster.party(event.other)
        weapon = self._roster.title(event.weapon)
        who, label = subject.title, event.label
        plain = theme.WHITE if own else theme.DIM
        good, poor = (theme.GOOD, theme.ACCENT) if own else (plain, plain)
        match event.kind:
            case Kind.KILL:
                side = mix(SIDE_COLOURS[event.side], theme.NIGHT, 0.0 if own else 0.5)
                shape = MarkShape.CROSS if own else MarkShape.NOTCH
                if other is None or other == subject:
                    return shape, side, f"{who} is lost ({label})"
                verb = _VERBS.get(self._models[event.model].domain, "destroys")
                return shape, side, f"{other.title} {verb} {who} ({weapon or label})"
            case Kind.HIT:
                text = f"{other.title} hits {who}" if other else f"{who} is hit"
                return MarkShape.NOTCH, theme.ACCENT if subject.seat >= 0 else theme.MUTED, text
            case Kind.LAUNCH:
                return MarkShape.RISE, plain, f"{who} launches"
            case Kind.TRAP:
                return MarkShape.FALL, good, f"{who} traps on wire {event.value:.0f}: {label}"
            case Kind.LANDING:
                return MarkShape.FALL, good, f"{who} lands: {label}"
            case Kind.BOLTER:
                return MarkShape.FALL, poor, f"{who} misses the wires"
            case Kind.CAPTURE:
                return MarkShape.DOT, SIDE_COLOURS[event.side], f"{who} is captured"
            case Kind.DIALOG:
                return MarkShape.DOT, theme.DIM, f"{label}: {event.text}"
        what = "Objective" if event.kind is Kind.OBJECTIVE else "Mission"
        text = f"{what} {label}: {event.text}".removesuffix(": ")
        return MarkShape.DOT, _STATUS_COLOURS.get(label, theme.BAD), text
