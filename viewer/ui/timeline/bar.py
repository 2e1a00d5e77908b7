"""The control bar: the ruler, the buttons under it, and what the mouse does to both."""

from functools import partial
from typing import Protocol

import pygame
from pygame import Event, FRect, Surface

from replay import clock
from replay.play.transport import Transport
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.ui.devices import is_click, wheel_turns
from viewer.ui.keyboard import localise_keys
from viewer.ui.timeline.ruler import Layers, Mark, Ruler
from viewer.ui.widgets import chips
from viewer.ui.widgets.chips import Chip

BAR_HEIGHT = 124

_MARGIN = 28
_RULER_HEIGHT = 70
_PREVIEW = FRect(0, 0, 384, 216)
_MIN_DRAG = 4
_TIME = theme.NUMBER.sized(24)


InOut = tuple[int | None, int | None]


class BarOwner(Protocol):
    """What the bar needs of the scrubber that it belongs to."""

    transport: Transport
    looping: bool

    @property
    def indexed(self) -> int: ...
    @property
    def in_out(self) -> InOut: ...
    @property
    def marked(self) -> tuple[int, int] | None: ...
    def marks(self) -> Layers: ...
    def tools(self) -> list[Chip]: ...
    def visit(self, mark: Mark) -> None: ...
    def move(self, mark: Mark, tick: int) -> None: ...
    def toggle_loop(self) -> None: ...
    def can_preview(self, tick: int) -> bool: ...
    def preview_ready(self, tick: int) -> bool: ...
    def draw_preview(self, surface: Surface, tick: int) -> None: ...


class ControlBar:
    def __init__(self, scrubber: BarOwner) -> None:
        self.shown = True
        self.ruler = Ruler(scrubber.transport)
        self.chips: list[Chip] = []
        self.pointer: Point | None = None
        self._scrubber = scrubber
        self._transport = scrubber.transport
        self._pressed_x: float | None = None
        self._dragged = False
        self._held: Mark | None = None
        self._preview: tuple[int, Surface] | None = None

    @property
    def scrubbing(self) -> bool:
        return self._pressed_x is not None

    def toggle(self) -> None:
        self.shown = not self.shown

    def let_go(self) -> None:
        self.pointer = self._pressed_x = self._held = None

    def handle(self, event: Event) -> bool:
        """Returns whether it used the event."""
        self.pointer = (
            None if event.type == pygame.WINDOWLEAVE else getattr(event, "point", self.pointer)
        )
        if self._pressed_x is not None and event.type == pygame.MOUSEMOTION:
            self._dragged |= not self._held or abs(event.point[0] - self._pressed_x) > _MIN_DRAG
            if self._dragged:
                self._transport.seek(self.ruler.tick_at(event.point[0]))
        elif self.scrubbing and event.type == pygame.MOUSEBUTTONUP:
            if self._held and self._dragged:
                self._scrubber.move(self._held, self._transport.tick)
            self._pressed_x = self._held = None
        elif self.shown and is_click(event) and (under := chips.chip_at(self.chips, event.point)):
            under.on_press()
        elif is_click(event) and self._over_ruler():
            self._press(event.point)
        elif event.type == pygame.MOUSEWHEEL and self._over_ruler():
            self.ruler.magnify(1.3 ** wheel_turns(event), event.point[0])
        else:
            return False
        return True

    def layout(self, width: float, top: float) -> None:
        self.ruler.rect = FRect(_MARGIN, top, width - 2 * _MARGIN, _RULER_HEIGHT)

    def draw(self, canvas: Canvas, top: float) -> None:
        scrubber, transport, width = self._scrubber, self._transport, canvas.rect.width
        canvas.box((0, top, width, BAR_HEIGHT + 1), theme.NIGHT)
        self.layout(width, top)
        layers = scrubber.marks()
        if self._held:
            layers = [*layers, [self._held._replace(tick=transport.tick)]]
        self.ruler.draw(canvas, scrubber.indexed, scrubber.marked, layers)

        y = top + 94
        self.chips = chips.place_chips(canvas, self._buttons(), (_MARGIN - 16, y))
        x = self.chips[-1].rect.right + 12
        x += canvas.text(self._time_text(transport.tick), (x, y), _TIME) + 8
        length = "live" if transport.growing else self._time_text(transport.length)[:-3]
        x += canvas.text(f"/ {length}", (x, y), theme.SMALL) + 4
        self.chips += chips.place_chips(canvas, self._speeds(), (x, y))
        tools = chips.place_chips(canvas, scrubber.tools(), (width - _MARGIN + 12, y), "right")
        taken = self.chips[-1].rect.right  # In a narrow window the first tools give way.
        self.chips += [tool for tool in tools if tool.rect.left >= taken]
        pointer = None if self.scrubbing else self.pointer
        under = chips.chip_at(self.chips, pointer)
        for chip in self.chips:
            chip.draw(canvas, chip is under)
        if under:
            chips.draw_hint(canvas, localise_keys(under.hint), (under.rect.centerx, top - 8))
        elif pointer and self._over_ruler():
            self._draw_hover(canvas, pointer, layers)

    def _press(self, point: Point) -> None:
        mark = self.ruler.mark_at(point, self._scrubber.marks())
        self._pressed_x, self._dragged = point[0], False
        self._held = mark if mark and mark.movable else None
        if mark:
            self._scrubber.visit(mark)
        else:
            self._transport.seek(self.ruler.tick_at(point[0]))

    def _over_ruler(self) -> bool:
        area = self.ruler.rect.inflate(2 * _MARGIN, 0)
        return self.shown and self.pointer is not None and area.collidepoint(self.pointer)

    def _draw_hover(self, canvas: Canvas, pointer: Point, layers: Layers) -> None:
        mark = self.ruler.mark_at(pointer, layers)
        tick = mark.tick if mark else self.ruler.tick_at(pointer[0])
        x, foot = self.ruler.x_of(tick), self.ruler.rect.top - 8
        canvas.box((x - 1, self.ruler.track_y - 10, 2, 20), theme.WHITE)
        caption = f"{self._time_text(tick)}   {mark.text}" if mark else self._time_text(tick)
        chips.draw_hint(canvas, caption, (x, foot))
        scrubber, size = self._scrubber, canvas.pixels(_PREVIEW).size
        if not scrubber.can_preview(tick):
            return
        stale = self._preview is None or (self._preview[0], self._preview[1].size) != (tick, size)
        if stale and scrubber.preview_ready(tick):
            self._preview = tick, Surface(size, 0, canvas.surface)
            scrubber.draw_preview(self._preview[1], tick)
        if self._preview is None:
            return
        box = _PREVIEW.move_to(midbottom=(x, foot - chips.HEIGHT - 10))
        box.clamp_ip(canvas.rect.inflate(-24, 0))
        canvas.box(box.inflate(8, 8), theme.NIGHT, 5)
        canvas.picture(self._preview[1], box.center)

    def _buttons(self) -> list[Chip]:
        transport = self._transport
        reversing = transport.playing and transport.direction < 0
        pause = Chip(chips.PAUSE, "Pause  (Space)", transport.pause, gap=0)
        play = Chip(chips.PLAY, "Play  (Space)", transport.toggle, gap=0)
        return [
            Chip(chips.STEP_BACK, "One tick back  ( , )", partial(transport.step, -1)),
            Chip(chips.REVERSE, "Reverse  (J)", partial(transport.shuttle, -1), reversing, 0),
            pause if transport.playing else play,
            Chip(chips.STEP_ON, "One tick on  ( . )", partial(transport.step, 1), gap=0),
        ]

    def _speeds(self) -> list[Chip]:
        scrubber, transport = self._scrubber, self._transport
        speed = transport.speed
        speeds = [
            Chip("−", "Slower  (Down)", partial(transport.change_speed, -1)),
            Chip(f"{speed:g}×", "Normal speed", transport.reset_speed, speed != 1, 0),
            Chip("+", "Faster  (Up)", partial(transport.change_speed, 1), gap=0),
        ]
        if scrubber.in_out[1] is not None:
            speeds.append(
                Chip("Loop", "From in to out  (R)", scrubber.toggle_loop, scrubber.looping)
            )
        return speeds

    def _time_text(self, tick: int) -> str:
        whole, _, hundredths = clock(tick, self._transport.tick_rate).partition(".")
        return f"{whole}.{hundredths:0<2}"
