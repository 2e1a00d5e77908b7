"""Marks on what matters, and pointers at the picture's edge to what is out of sight."""

from collections.abc import Iterator
from math import atan2, hypot, pi
from typing import NamedTuple

from sim.scene import ThingView
from sim.setup.models import GUIDED_TYPES
from sim.units import AIR, NEUTRAL
from viewer.flat.palette import SIDE_COLOURS
from viewer.gfx import theme
from viewer.gfx.canvas import Point
from viewer.gfx.text import Colour
from viewer.hud import crew, gauges, radar
from viewer.hud.board import OUTLINE, Board, draw_dart, draw_emblem, draw_tag

_BANDIT_RANGE_M = 1400.0
_STRIDE_M = 20.0  # More than a thing moves between two ticks.
_MAX_BANDITS = 3
_MAX_GOALS = 1
_SCOREBOARD_REACH = 500
_APART = 170, 34  # A pointer any closer than this to a more urgent one moves up or down.


class _Mark(NamedTuple):
    thing: ThingView
    colour: Colour
    name: str


def draw_markers(board: Board, jet: ThingView, bomb_sight: Point | None) -> None:
    in_sight, in_company = board.canvas.rect, False
    west, _, east, _ = board.view.bounds
    for thing in board.moment.scene.things:
        near = thing.domain and west - _STRIDE_M < thing.x < east + _STRIDE_M
        if near and in_sight.collidepoint(board.place_of(thing)) and thing is not jet:
            if thing in board.goals:
                _draw_goal(board, thing)
            elif thing.side not in (jet.side, NEUTRAL) and thing.model.weapons:
                _draw_threat(board, thing)
            in_company |= thing.side == jet.side and thing.model.type == jet.model.type
    if in_company:
        _draw_own(board, jet)
    taken = [(bomb_sight[0], bomb_sight[1] + dy) for dy in (-24, 24)] if bomb_sight else []
    for mark in _marks(board, jet):
        # Once a deck shows, the landing cues take over.
        reach = mark.thing.model.length_m * board.view.camera.zoom if mark.thing.airfield else 0
        if not in_sight.inflate(reach, 0).collidepoint(board.place_of(mark.thing)):
            _draw_pointer(board, jet, mark, taken)


def distance_text(metres: float) -> str:
    return f"{metres / 1000:.1f} km" if metres >= 995 else f"{round(metres, -1):.0f} m"


def _within_rim(board: Board, x: float, y: float) -> Point:
    """The nearest point that is in the picture and clear of the instruments."""
    area, scene = board.area, board.moment.scene
    x = min(max(x, area.left + 10), area.right - 10)
    top = area.top + radar.HEIGHT + (250 if board.narrow else 130)
    if len(scene.seats) > 1 and x > area.right - _SCOREBOARD_REACH:
        top += max(0.0, crew.scores_height(scene) - 90)
    bottom = area.bottom - gauges.HEIGHT - (180 if board.narrow else 60)
    return x, min(max(y, top), bottom)


def _marks(board: Board, jet: ThingView) -> Iterator[_Mark]:
    """The most urgent first."""

    def range_m(thing: ThingView) -> float:
        return hypot(thing.x - jet.x, thing.y - jet.y)

    scene = board.moment.scene
    bandits = []
    for thing in scene.things:
        if thing.target == jet.id and thing.model.type in GUIDED_TYPES and not thing.gone:
            yield _Mark(thing, theme.BAD, "Missile")
        elif thing.domain == AIR and thing.side not in (jet.side, NEUTRAL) and thing.model.weapons:
            bandits.append(thing)
    for thing in sorted(board.goals, key=range_m)[:_MAX_GOALS]:
        yield _Mark(thing, theme.ACCENT, thing.model.type.replace("_", " ").capitalize())
    for thing in sorted(bandits, key=range_m)[:_MAX_BANDITS]:
        if range_m(thing) < _BANDIT_RANGE_M:
            yield _Mark(thing, SIDE_COLOURS[thing.side], "")
    homes = [
        each for each in scene.things if each.airfield and each.side == jet.side and each.domain
    ]
    if (home := min(homes, key=range_m, default=None)) and home not in board.goals:
        yield _Mark(home, SIDE_COLOURS[home.side], home.model.type.title())


def _above(board: Board, thing: ThingView) -> Point:
    x, y = board.place_of(thing)
    return x, y - thing.model.half_height_m * board.view.camera.zoom - 26


def _draw_threat(board: Board, thing: ThingView) -> None:
    draw_emblem(board.canvas, _above(board, thing), thing.side, 6.5, OUTLINE)
    draw_emblem(board.canvas, _above(board, thing), thing.side, 5, SIDE_COLOURS[thing.side])


def _draw_own(board: Board, jet: ThingView) -> None:
    """Tells the pilot's jet from its friends."""
    x, y = _above(board, jet)
    draw_dart(board.canvas, (x, y - 8), pi / 2, 1.2, OUTLINE)
    draw_dart(board.canvas, (x, y - 8), pi / 2, 0.85, theme.WHITE)


def _draw_goal(board: Board, thing: ThingView) -> None:
    if thing.airfield and board.seat.approach:
        return
    x, y = _above(board, thing)
    board.canvas.polygon([(x - 11, y - 9), (x + 11, y - 9), (x, y + 10)], OUTLINE)
    board.canvas.polygon([(x - 8, y - 7), (x + 8, y - 7), (x, y + 7)], theme.ACCENT)


def _draw_pointer(board: Board, jet: ThingView, mark: _Mark, taken: list[Point]) -> None:
    canvas = board.canvas
    there_x, there_y = board.place_of(mark.thing)
    x, y = _within_rim(board, there_x, there_y)
    step = _APART[1] if y < board.area.centery else -_APART[1]
    while any(abs(x - a) < _APART[0] and abs(y - b) < _APART[1] - 1 for a, b in taken):
        y += step
    taken.append((x, y))
    bearing = atan2(there_y - canvas.rect.centery, there_x - canvas.rect.centerx)
    draw_dart(canvas, (x, y), bearing, 1.35, OUTLINE)
    draw_dart(canvas, (x, y), bearing, 1.0, mark.colour)
    words = f"{mark.name} {distance_text(hypot(mark.thing.x - jet.x, mark.thing.y - jet.y))}"
    eastern = x > canvas.rect.centerx
    draw_tag(
        canvas, words.strip(), (x + (-20 if eastern else 20), y), "right" if eastern else "left"
    )
