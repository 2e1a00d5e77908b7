"""What the mouse does in the strip: it picks a clip, carries it elsewhere, or trims either end."""

from bisect import bisect_left
from dataclasses import dataclass
from enum import Enum, auto

import pygame
from pygame import Event, FRect

from viewer.film.film import Film
from viewer.gfx.canvas import Point
from viewer.screens.film_editor.flights import FilmFlights
from viewer.screens.film_editor.session import FilmSession
from viewer.ui.devices import is_click, wheel_turns
from viewer.ui.timeline.ruler import Mark, Ruler

HANDLE = 14

_MIN_DRAG, _SNAP = 6, 12
_SCROLL_STEP, _SCROLL_EDGE, _SCROLL_PER_S = 120, 40, 1200


class ClipPart(Enum):
    START = auto()
    BODY = auto()
    END = auto()


@dataclass
class ClipDrag:
    """`film`, `x` and `first` are as they were at the press."""

    index: int
    part: ClipPart
    film: Film
    x: float
    first: float
    moved: bool = False
    snapped: Mark | None = None


class StripGestures:
    def __init__(self, session: FilmSession, flights: FilmFlights, ruler: Ruler) -> None:
        self.rect = FRect()  # The row of clips.
        self.snapping = True
        self.pointer: Point | None = None
        self.drag: ClipDrag | None = None
        self._session, self._flights, self._ruler = session, flights, ruler

    def box_of(self, index: int) -> FRect:
        starts = self._session.source.timeline.starts
        left, right = self._ruler.x_of(starts[index]), self._ruler.x_of(starts[index + 1])
        return FRect(left, self.rect.top, right - left, self.rect.height)

    def time_at(self, x: float) -> float:
        ruler = self._ruler
        return ruler.first + (x - ruler.rect.left) / ruler.rect.width * ruler.span

    def part_at(self, point: Point | None) -> tuple[int, ClipPart] | None:
        """A clip too narrow to have handles can only be carried."""
        timeline = self._session.source.timeline
        if not (point and timeline.clips and self.rect.collidepoint(point)):
            return None
        box, x = self.box_of(index := timeline.index_at(self.time_at(point[0]))), point[0]
        if x > box.right + HANDLE / 2:
            return None
        if box.width < 3 * HANDLE or box.left + HANDLE < x < box.right - HANDLE:
            return index, ClipPart.BODY
        return index, ClipPart.START if x < box.centerx else ClipPart.END

    def gap_at(self, x: float) -> int:
        """The index of the clip that a carried one would go before."""
        index = self._session.source.timeline.index_at(self.time_at(x))
        return index + (x > self.box_of(index).centerx)

    def handle(self, event: Event) -> bool:
        """Takes a mouse event, and returns whether it used it."""
        self.pointer = point = event.point
        if self.drag and event.type == pygame.MOUSEMOTION:
            self._follow(self.drag, point[0])
        elif self.drag and event.type == pygame.MOUSEBUTTONUP and event.button == 1:
            self._finish(self.drag, point[0])
        elif is_click(event) and (found := self.part_at(point)):
            self._press(*found, point[0])
        elif event.type == pygame.MOUSEWHEEL and self.rect.collidepoint(point) and not self.drag:
            if event.x or pygame.key.get_mods() & pygame.KMOD_SHIFT:
                self._ruler.scroll(_SCROLL_STEP * (event.x or -wheel_turns(event)))
            else:
                self._ruler.magnify(1.3 ** wheel_turns(event), point[0])
        else:
            return self.drag is not None
        return True

    def update(self, elapsed_s: float) -> None:
        """A clip that is carried to either side scrolls the strip."""
        if self.drag and self.drag.moved and self.drag.part is ClipPart.BODY and self.pointer:
            inner, x = self.rect.inflate(-2 * _SCROLL_EDGE, 0), self.pointer[0]
            self._ruler.scroll(((x > inner.right) - (x < inner.left)) * _SCROLL_PER_S * elapsed_s)

    def cancel(self) -> None:
        self.drag = None
        self._session.try_out(None)
        self._ruler.scroll(0)

    def _press(self, index: int, part: ClipPart, x: float) -> None:
        session = self._session
        session.transport.pause()
        session.select(index, round(self.time_at(x)) - session.source.timeline.starts[index])
        self.drag = ClipDrag(index, part, session.film, x, self._ruler.first)

    def _follow(self, drag: ClipDrag, x: float) -> None:
        drag.moved |= abs(x - drag.x) > _MIN_DRAG
        if not drag.moved or drag.part is ClipPart.BODY:
            return
        session, clip = self._session, drag.film.clips[drag.index]
        ticks_per_unit = self._ruler.span / self._ruler.rect.width
        offset = (x - drag.x) * ticks_per_unit + clip.length * (drag.part is ClipPart.END)
        time = clip.time_at(offset)
        reach = abs(clip.time_at(offset + _SNAP * ticks_per_unit) - time)
        events = self._flights.events(clip) if self.snapping else ()
        at = bisect_left(events, time, key=lambda mark: mark.tick)
        near = [it for it in events[max(at - 1, 0) : at + 1] if abs(it.tick - time) <= reach]
        drag.snapped = min(near, key=lambda it: abs(it.tick - time), default=None)
        tick = min(drag.snapped.tick if drag.snapped else round(time), self._flights.length(clip))
        if drag.part is ClipPart.END:
            session.try_out(drag.film.trim(drag.index, end=tick))
            session.select(drag.index, session.film.clips[drag.index].length)
        else:
            session.try_out(drag.film.trim(drag.index, start=tick))
            session.select(drag.index)
            # The strip slides, so that the edge stays under the pointer and the rest stands still.
            self._ruler.first = drag.first + session.film.clips[drag.index].length - clip.length

    def _finish(self, drag: ClipDrag, x: float) -> None:
        session = self._session
        if drag.moved and drag.part is ClipPart.BODY:
            gap = self.gap_at(x)
            session.move_to(gap - (gap > drag.index))
        elif drag.moved:
            session.change(session.film, "trim a clip")
        self.cancel()
