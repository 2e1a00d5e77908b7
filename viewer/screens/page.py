"""The look that the menus share: a slanted shade over a picture, with a heading and hints."""

from collections.abc import Callable, Sequence

import numpy as np
import pygame
from pygame import Event, FRect

from sim.scene import ObjectiveView
from sim.setup.models import Airframe
from viewer.controls import Controls
from viewer.flat.sprites.painter import ThingPainter
from viewer.gfx import theme
from viewer.gfx.canvas import LEADING, Canvas
from viewer.gfx.text import Style, Weight
from viewer.hud.context import draw_bar
from viewer.hud.hangar import Stores
from viewer.hud.messages import Hint, draw_hints
from viewer.hud.status import draw_status
from viewer.screens.app import App
from viewer.screens.navigator import Backdrop
from viewer.ui.devices import intent_of
from viewer.ui.widgets import Button, Form, column
from viewer.ui.widgets.form import draw_panel

HEAD = 220  # Where a page's content starts, from the top of its frame.
FOOT = 120  # Where it ends, from the bottom.
OVERLINE = Style(20, theme.ACCENT, Weight.BOLD, capitals=True, tracking=0.16)

_MAX_WIDTH, _MARGIN = 1720, 100
_MAX_OBJECTIVES = 6
_MENU_ITEM = Style(36, theme.WHITE, Weight.BOLD)
_ACTIVITY_EVENTS = (
    pygame.WINDOWFOCUSGAINED,
    pygame.KEYDOWN,
    pygame.MOUSEMOTION,
    pygame.CONTROLLERBUTTONDOWN,
)
_GAMEPAD_KEYS = {"Enter": "A", "Esc": "B"}

# Each bar of a jet's card: its caption, the number that it shows and the value that fills it.
_STAT_BARS = (
    ("Speed", "speed_mps", 260.0),
    ("Turn", "turn_radps", 1.8),
    ("Strength", "health", 300.0),
)


class MenuItem(Button):
    """A line of a main menu: bare words, which light up under the focus."""

    height = 62.0

    def draw(self, canvas: Canvas, focused: bool) -> None:
        box = self.rect
        if focused:
            canvas.fade(box, (*theme.ACCENT, 60), "right")
            canvas.box((*box.topleft, 5, box.height), theme.ACCENT)
        style = _MENU_ITEM.coloured(theme.ACCENT if focused else theme.WHITE)
        width = canvas.text(self.label, (box.left + 26, box.centery), style)
        if focused and self.detail:
            detail = theme.SMALL.coloured(theme.WHITE)
            canvas.text(self.detail, (box.left + width + 48, box.centery + 4), detail)


class Page(Form):
    """A subclass sets its widgets' places in `place`, and draws the rest in `paint_content`."""

    overline = ""
    heading = ""
    hints: Sequence[Hint] = (("Enter", "Select"), ("Esc", "Back"))
    column_top, column_width = HEAD + 10, 720  # For the usual layout, which is one column.
    shade_width = 800  # From the frame's left, at the shade's foot.

    def __init__(self, app: App, backdrop: Backdrop) -> None:
        super().__init__()
        self.app, self.backdrop = app, backdrop
        self._user_present = True

    def animating(self) -> bool:
        return self.backdrop.animating() and self._user_present

    def interrupt(self) -> None:
        self._user_present = False

    def handle(self, event: Event) -> None:
        self._user_present |= event.type in _ACTIVITY_EVENTS
        super().handle(event)

    def update(self, elapsed_s: float) -> None:
        if self._user_present:
            self.backdrop.update(elapsed_s)

    def action_of(self, event: Event) -> str | None:
        """What a press would do in flight, unless menus have their own use for it."""
        return None if intent_of(event) else Controls(self.app.settings.keys).handle(event)

    def leave_for(self, action: Callable[[], object]) -> None:
        self.window.pop()
        action()

    def frame(self, canvas: Canvas) -> FRect:
        """The part of any window that a page is laid out in."""
        width = min(_MAX_WIDTH, canvas.rect.width - 2 * _MARGIN)
        return FRect(0, 0, width, 1080).move_to(center=canvas.rect.center)

    def layout(self, canvas: Canvas) -> None:
        self.place(self.frame(canvas))

    def place(self, frame: FRect) -> None:
        column(self.widgets, frame.left, frame.top + self.column_top, self.column_width)

    def paint_content(self, canvas: Canvas, frame: FRect) -> None:
        """Draws everything but the widgets."""

    def draw_below_column(self, canvas: Canvas, frame: FRect, text: str, gap: float) -> None:
        top, bottom = self.widgets[-1].rect.bottom + gap, frame.bottom - FOOT
        draw_fitted(canvas, text, FRect(frame.left, top, self.column_width, bottom - top))

    def paint(self, canvas: Canvas) -> None:
        frame = self.frame(canvas)
        self.backdrop.draw(canvas)
        area = canvas.pixels((0, 0, frame.left + self.shade_width, canvas.rect.height))
        key = "shade", area.size, canvas.unit
        canvas.surface.blit(canvas.cache.get(key, lambda: _shade(area.size, canvas.unit)))
        canvas.text(self.overline, (frame.left, frame.top + 92), OVERLINE, max_width=frame.width)
        canvas.text(self.heading, (frame.left, frame.top + 146), theme.TITLE, max_width=frame.width)
        self.paint_content(canvas, frame)
        hints = self.hints
        if self.window.devices.gamepad_in_use:
            hints = [(_GAMEPAD_KEYS[key], words) for key, words in hints if key in _GAMEPAD_KEYS]
        draw_hints(canvas, hints, (frame.left, frame.bottom - 62), theme.MUTED)


def draw_fitted(canvas: Canvas, text: str, box: FRect) -> float:
    """A paragraph, in smaller type if that is what it takes to show it all. Returns its height."""
    for size in range(27, 17, -1):
        style = theme.BODY.sized(size)
        if len(canvas.wrapped(text, style, box.width)) * size * LEADING <= box.height:
            break
    return canvas.paragraph(text, box, style)


def draw_objectives(canvas: Canvas, objectives: Sequence[ObjectiveView], box: FRect) -> None:
    shown = [each for each in objectives if each.status != "hidden"][:_MAX_OBJECTIVES]
    if shown:
        canvas.text("Objectives", box.topleft, theme.LABEL)
    for index, objective in enumerate(shown, 1):
        y = box.top + 42 * index
        draw_status(canvas, (box.left + 9, y), objective.status)
        canvas.text(objective.text, (box.left + 34, y), theme.CONTROL, max_width=box.width - 34)


def draw_jet_card(
    canvas: Canvas, frame: FRect, things: ThingPainter, jet: Airframe, side: int, stores: Stores
) -> None:
    """In the upper right corner of a page's frame."""
    card = FRect(frame.right - 520, frame.top + 80, 520, 372)
    draw_panel(canvas, card)
    inner = card.inflate(-72, 0)
    slot = FRect(inner.left, card.top + 30, inner.width, 160)
    canvas.picture(things.portrait(jet, side, canvas.pixels(slot).size, stores), slot.center)
    canvas.text(jet.title, (inner.left, card.top + 224), theme.HEADING.sized(30))
    for index, (caption, name, full) in enumerate(_STAT_BARS):
        y = card.top + 272 + 32 * index
        canvas.text(caption, (inner.left, y), theme.LABEL)
        bar = inner.left + 130, y - 3, inner.width - 130, 6
        draw_bar(canvas, bar, getattr(jet, name) / full, theme.WHITE)


def _shade(size: tuple[int, int], unit: float) -> pygame.Surface:
    """`size` is that of its foot, in pixels. It leans to the right, and has a paler rim."""
    foot, height = size
    rim = 14 * unit
    shade = pygame.Surface((round(foot + height * theme.SLANT + rim) + 1, height), pygame.SRCALPHA)
    shade.fill(theme.NIGHT)
    edge = (foot + np.arange(height)[::-1] * theme.SLANT).astype(np.float32)
    inside = edge - np.arange(shade.width, dtype=np.float32)[:, None]
    alpha = 160 * inside.clip(0, 1) + 80 * (inside + rim).clip(0, 1)
    pygame.surfarray.pixels_alpha(shade)[:] = alpha
    return shade
