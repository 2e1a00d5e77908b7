"""Markers over targets and threats, and pointers at the edge to those off screen."""

from collections.abc import Iterator
from math import atan2, cos, hypot, pi, sin
from typing import NamedTuple

from sim.scene import ThingView
from sim.setup.models import GUIDED_TYPES
from sim.units import AIR, NEUTRAL
from viewer.flat.palette import SIDE_COLOURS
from viewer.gfx import theme
from viewer.gfx.canvas import Point
from viewer.gfx.text import Colour
from viewer.hud import crew, gauges, radar, splits
from viewer.hud.context import OUTLINE, HudContext, draw_dart, draw_emblem, draw_tag

_BANDIT_RANGE_M = 1400.0
_MAX_STEP_M = 20.0  # Nothing moves this far in one tick.
_MAX_BANDITS = 3
_MAX_GOALS = 1
_SCOREBOARD_REACH = 500
_APART = 170, 34  # A pointer any closer than this to a more urgent one moves up or down.


class _EdgeMarker(NamedTuple):
    thing: ThingView
    colour: Colour
    name: str


def draw_markers(hud: HudContext, jet: ThingView, bomb_sight: Point | None) -> None:
    in_sight, near_friend = hud.canvas.rect, False
    west, _, east, _ = hud.view.bounds
    for thing in hud.moment.scene.things:
        near = thing.domain and west - _MAX_STEP_M < thing.x < east + _MAX_STEP_M
        if near and in_sight.collidepoint(hud.place_of(thing)) and thing is not jet:
            if thing in hud.goals:
                _draw_goal(hud, thing)
            elif thing.side not in (jet.side, NEUTRAL) and thing.model.weapons:
                _draw_threat(hud, thing)
            near_friend |= thing.side == jet.side and thing.model.type == jet.model.type
    if near_friend:
        _draw_own(hud, jet)
    if hud.keys and (hud.must_pull_up or hud.must_turn_back):
        _draw_cue(hud, jet)
    taken = [(bomb_sight[0], bomb_sight[1] + dy) for dy in (-24, 24)] if bomb_sight else []
    for marker in _edge_markers(hud, jet):
        # The pointer goes once any of the deck shows, because the landing cues replace it.
        reach = (
            marker.thing.model.length_m * hud.zoom_on(marker.thing) if marker.thing.airfield else 0
        )
        if not in_sight.inflate(reach, 0).collidepoint(hud.place_of(marker.thing)):
            _draw_pointer(hud, jet, marker, taken)


def distance_text(metres: float) -> str:
    return f"{metres / 1000:.1f} km" if metres >= 995 else f"{round(metres, -1):.0f} m"


def _clamp_to_edge(hud: HudContext, x: float, y: float) -> Point:
    """Returns the nearest point that is in the picture and clear of the instruments."""
    area, scene = hud.area, hud.moment.scene
    x = min(max(x, area.left + 10), area.right - 10)
    top = area.top + radar.HEIGHT + (250 if hud.narrow else 130)
    if len(scene.seats) > 1 and x > area.right - _SCOREBOARD_REACH:
        top += max(0.0, crew.scores_height(scene) - 90)
    if x > area.right - _SCOREBOARD_REACH:
        top += max(0.0, splits.splits_height(hud) - 90)
    bottom = area.bottom - gauges.HEIGHT - (180 if hud.narrow else 60)
    return x, min(max(y, top), bottom)


def _edge_markers(hud: HudContext, jet: ThingView) -> Iterator[_EdgeMarker]:
    """Yields the things that get a pointer, the most urgent first."""

    def range_m(thing: ThingView) -> float:
        return hypot(thing.x - jet.x, thing.y - jet.y)

    scene = hud.moment.scene
    bandits = []
    for thing in scene.things:
        if thing.target == jet.id and thing.model.type in GUIDED_TYPES and not thing.gone:
            yield _EdgeMarker(thing, theme.BAD, "Missile")
        elif thing.domain == AIR and thing.side not in (jet.side, NEUTRAL) and thing.model.weapons:
            bandits.append(thing)
    goals = sorted(hud.goals, key=range_m)[:_MAX_GOALS]
    for thing in goals:
        yield _EdgeMarker(thing, theme.ACCENT, thing.model.type.replace("_", " ").capitalize())
    for thing in sorted(bandits, key=range_m)[:_MAX_BANDITS]:
        if range_m(thing) < _BANDIT_RANGE_M and thing not in goals:
            yield _EdgeMarker(thing, SIDE_COLOURS[thing.side], "")
    homes = [
        each for each in scene.things if each.airfield and each.side == jet.side and each.domain
    ]
    if (home := min(homes, key=range_m, default=None)) and home not in hud.goals:
        yield _EdgeMarker(home, SIDE_COLOURS[home.side], home.model.type.title())
    if hud.race and hud.race.ghost:
        yield _EdgeMarker(hud.race.ghost, theme.WHITE, "Ghost")


def _above(hud: HudContext, thing: ThingView) -> Point:
    x, y = hud.place_of(thing)
    return x, y - thing.model.half_height_m * hud.zoom_on(thing) - 26


def _draw_threat(hud: HudContext, thing: ThingView) -> None:
    draw_emblem(hud.canvas, _above(hud, thing), thing.side, 6.5, OUTLINE)
    draw_emblem(hud.canvas, _above(hud, thing), thing.side, 5, SIDE_COLOURS[thing.side])


def _draw_own(hud: HudContext, jet: ThingView) -> None:
    """Marks the player's jet, to tell it from friendly jets of the same type."""
    x, y = _above(hud, jet)
    draw_dart(hud.canvas, (x, y - 8), pi / 2, 1.2, OUTLINE)
    draw_dart(hud.canvas, (x, y - 8), pi / 2, 0.85, theme.WHITE)


def _draw_cue(hud: HudContext, jet: ThingView) -> None:
    """Darts that show the way to go. They are by the jet, since that is where the pilot looks."""
    x, y = _above(hud, jet)
    angle, colour = (-pi / 2, theme.BAD) if hud.must_pull_up else (pi * (jet.vx > 0), theme.ACCENT)
    for along in (-26, 0, 26):
        at = x + along * cos(angle), y - 62 + along * sin(angle)
        draw_dart(hud.canvas, at, angle, 1.6, OUTLINE)
        draw_dart(hud.canvas, at, angle, 1.2, colour)


def _draw_goal(hud: HudContext, thing: ThingView) -> None:
    if thing.airfield and hud.seat.approach:
        return
    x, y = _above(hud, thing)
    hud.canvas.polygon([(x - 11, y - 9), (x + 11, y - 9), (x, y + 10)], OUTLINE)
    hud.canvas.polygon([(x - 8, y - 7), (x + 8, y - 7), (x, y + 7)], theme.ACCENT)


def _draw_pointer(hud: HudContext, jet: ThingView, marker: _EdgeMarker, taken: list[Point]) -> None:
    canvas = hud.canvas
    there_x, there_y = hud.place_of(marker.thing)
    x, y = _clamp_to_edge(hud, there_x, there_y)
    step = _APART[1] if y < hud.area.centery else -_APART[1]
    while any(abs(x - a) < _APART[0] and abs(y - b) < _APART[1] - 1 for a, b in taken):
        y += step
    taken.append((x, y))
    bearing = atan2(there_y - canvas.rect.centery, there_x - canvas.rect.centerx)
    draw_dart(canvas, (x, y), bearing, 1.35, OUTLINE)
    draw_dart(canvas, (x, y), bearing, 1.0, marker.colour)
    words = f"{marker.name} {distance_text(hypot(marker.thing.x - jet.x, marker.thing.y - jet.y))}"
    eastern = x > canvas.rect.centerx
    draw_tag(
        canvas, words.strip(), (x + (-20 if eastern else 20), y), "right" if eastern else "left"
    )
