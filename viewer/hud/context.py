"""The state that every HUD element is drawn from, and the shapes that they share."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import ceil, cos, sin
from typing import NamedTuple

from pygame import SRCALPHA, FRect, Surface

from flight.session.moment import Moment
from sim.events import Event, Kind
from sim.phases import Phase
from sim.scene import AirplaneView, Scene, SeatView, ThingView
from sim.setup.table import plain
from sim.units import BLUE, NEVER, RED, TICK_RATE
from viewer.camera.view import WorldView
from viewer.gfx import theme
from viewer.gfx.canvas import Align, Box, Canvas, Point
from viewer.gfx.text import Colour, Style, Weight
from viewer.hud import cues
from viewer.hud.places import middle_of, point_of

MARGIN = 24
RADIUS = 12
GLASS = (*theme.NIGHT, 200)
OUTLINE = (*theme.NIGHT, 150)

CAPTION = Style(16, (190, 202, 216), Weight.BOLD, capitals=True, tracking=0.1)
_TAG = Style(19, theme.WHITE, Weight.BOLD)

IN_CONTROL = (Phase.FLYING, Phase.APPROACH)

_NARROW = 1700
_DART = (13, 0), (-8, 9), (-3, 0), (-8, -9)
_KEY = Style(19, theme.NIGHT, Weight.BOLD)


class RaceView(NamedTuple):
    """The ghost's jet, if it has one now, and the tick of each split of both flights."""

    ghost: ThingView | None
    own_splits: Mapping[str, int]
    ghosts_splits: Mapping[str, int]


@dataclass(frozen=True)
class HudContext:
    """`keys` names the key for each action. It is None in a replay."""

    canvas: Canvas
    view: WorldView
    moment: Moment
    seat: SeatView
    area: FRect  # The canvas less its margins.
    keys: Mapping[str, str] | None
    flashes: float
    race: RaceView | None = None

    @property
    def narrow(self) -> bool:
        return is_narrow(self.canvas.rect.width)

    @cached_property
    def jet(self) -> ThingView | None:
        """The seat's jet, unless it is lost."""
        jet = self.moment.scene.find(self.seat.jet)
        return jet if jet and jet.wrecked_tick == NEVER and not jet.gone else None

    @property
    def airplane(self) -> AirplaneView | None:
        return self.jet.airplane if self.jet else None

    @cached_property
    def goals(self) -> list[ThingView]:
        return goals_of(self.moment.scene)

    @cached_property
    def must_pull_up(self) -> bool:
        jet, airplane = self.jet, self.airplane
        return bool(
            jet and airplane and cues.must_pull_up(jet, airplane, self.moment.scene.terrain)
        )

    @cached_property
    def must_turn_back(self) -> bool:
        """Advice for a live pilot, which a replay leaves out."""
        if self.jet is None or self.keys is None:
            return False
        return cues.must_turn_back(self.moment.scene, self.jet, self.goals, self.seat.approach)

    def place(self, x: float, y: float) -> Point:
        return point_of(self.canvas, self.view, x, y)

    def place_of(self, thing: ThingView) -> Point:
        return middle_of(self.canvas, self.view, self.moment, thing)

    def zoom_on(self, thing: ThingView) -> float:
        return self.view.zoom_at(thing.x, thing.y)

    def recent(self, seconds: float, *kinds: Kind) -> list[Event]:
        rows = self.moment.recent_events(round(seconds * TICK_RATE), *kinds)
        return self.moment.history.unpack(rows)

    def age_s(self, event: Event) -> float:
        return (self.moment.time - int(event.tick)) / TICK_RATE

    def opacity(self, event: Event, seconds: float) -> float:
        """Returns the opacity of a message that fades in at an event and lasts `seconds`."""
        age_s = self.age_s(event)
        return max(0.0, min(1.0, age_s / 0.12, (seconds - age_s) / 0.35))


def is_narrow(width: float) -> bool:
    """Whether the middle instruments must take a row of their own."""
    return width - 2 * MARGIN < _NARROW


def goals_of(scene: Scene) -> list[ThingView]:
    """The things that active objectives point to."""
    groups = {plain(each.group) for each in scene.objectives if each.status == "active"} - {""}
    return [
        thing
        for thing in (scene.things if groups else ())
        if thing.domain and (plain(thing.group) in groups or plain(thing.name) in groups)
    ]


def draw_dart(canvas: Canvas, at: Point, angle: float, size: float, colour: Colour) -> None:
    """`angle` is clockwise from the right."""
    (x, y), dx, dy = at, size * cos(angle), size * sin(angle)
    canvas.polygon([(x + a * dx - b * dy, y + a * dy + b * dx) for a, b in _DART], colour)


def draw_bar(canvas: Canvas, box: Box, share: float, colour: Colour) -> None:
    left, top, width, height = box
    canvas.box(box, theme.RULE, height / 2)
    if share > 0:
        canvas.box((left, top, max(height, width * min(share, 1.0)), height), colour, height / 2)


def draw_emblem(canvas: Canvas, at: Point, side: int, radius: float, colour: Colour) -> None:
    canvas.picture(emblem_of(canvas, side, radius, colour), at)


def emblem_of(canvas: Canvas, side: int, radius: float, colour: Colour) -> Surface:
    """Blue is a circle, red a diamond and neutral a square, so colour is never the only cue."""
    key = "emblem", side, radius, colour, canvas.unit
    return canvas.cache.get(key, lambda: _emblem(canvas, side, radius, colour))


def _emblem(like: Canvas, side: int, radius: float, colour: Colour) -> Surface:
    reach = radius * 1.3
    pixels = 2 * ceil(reach * like.unit) + 2
    canvas = Canvas(Surface((pixels, pixels), SRCALPHA), like.unit, like.cache)
    x, y = canvas.rect.center
    if side == BLUE:
        canvas.circle((x, y), radius, colour)
    elif side == RED:
        canvas.polygon([(x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y)], colour)
    else:
        canvas.box((x - radius * 0.8, y - radius * 0.8, radius * 1.6, radius * 1.6), colour)
    return canvas.surface


def draw_stroke(canvas: Canvas, points: list[Point], colour: Colour) -> None:
    """Draws a line with a dark edge, so that it shows against both snow and night."""
    opacity = colour[3] / 255 if len(colour) == 4 else 1.0
    canvas.lines(points, theme.faded(OUTLINE, 0.7 * opacity), 5)
    canvas.lines(points, colour, 2.5)


def draw_tag(
    canvas: Canvas, words: str, at: Point, align: Align, colour: Colour = theme.WHITE
) -> None:
    """Draws words on a dark background, whose width changes in steps so that it does not jitter."""
    chip = FRect(0, 0, 12 * ceil(canvas.text_width(words, _TAG) / 12) + 14, 28)
    chip.center = at
    chip.x += {"left": 0.5, "centre": 0.0, "right": -0.5}[align] * chip.width
    canvas.box(chip, GLASS, 7)
    canvas.text(words, chip.center, _TAG.coloured(colour), "centre")


def key_width(canvas: Canvas, key: str) -> float:
    return max(30.0, canvas.text_width(key, _KEY) + 18)


def draw_key(canvas: Canvas, key: str, at: Point, colour: Colour = theme.WHITE) -> float:
    """Draws a key cap with its left edge at `at`, and returns its width."""
    cap = FRect(at[0], at[1] - 15, key_width(canvas, key), 30)
    canvas.box(cap, colour, 6)
    canvas.text(key, cap.center, _KEY, "centre")
    return cap.width
