"""What the editor draws over the map: outlines, names, routes and trigger areas."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import FRect, Surface

from flight.editing.areas import TriggerArea, areas_in
from flight.editing.draft import Role
from flight.editing.session import bounds_of
from viewer.editor.state import EditorState
from viewer.flat.palette import SIDE_COLOURS
from viewer.flat.sprites import icons
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.gfx.text import Colour, Style, Weight

AREA_COLOUR = (214, 176, 255)

_TAG = Style(18, theme.WHITE, Weight.BOLD)
_MAX_OUTLINES = 600
_SMALL = 22  # In canvas units.


def draw_outline(canvas: Canvas, box: FRect, colour: Colour, fill: float = 0.0) -> None:
    """Drawn without the cache, because its size can change on every frame."""
    area = canvas.pixels(box.clip(canvas.rect.inflate(20, 20)))
    if fill:
        inside = area.clip(canvas.surface.get_rect())
        canvas.surface.fill([round(255 * (1 - fill))] * 3, inside, pygame.BLEND_RGB_MULT)
        canvas.surface.fill(
            [round(part * fill) for part in colour[:3]], inside, pygame.BLEND_RGB_ADD
        )
    pygame.draw.rect(canvas.surface, colour, area, max(1, round(2 * canvas.unit)))


def draw_tag(canvas: Canvas, words: str, at: Point, colour: Colour = theme.WHITE) -> FRect:
    box = _tag_box(canvas, words, at)
    canvas.box(box, (*theme.NIGHT, 200), 6)
    canvas.text(words, box.center, _TAG.coloured(colour), "centre")
    return box


def draw_line(canvas: Canvas, points: Sequence[Point], colour: Colour) -> None:
    pixels = [(x * canvas.unit, y * canvas.unit) for x, y in points]
    for lift in range(max(2, round(3 * canvas.unit))):
        pygame.draw.aalines(canvas.surface, colour, False, [(x, y - lift) for x, y in pixels])


def area_box(state: EditorState, area: TriggerArea) -> FRect:
    _, bottom, _, top = state.view.bounds
    return state.box(
        area.left,
        bottom - 100 if area.bottom is None else area.bottom,
        area.right,
        top + 100 if area.top is None else area.top,
    )


def draw_areas(canvas: Canvas, state: EditorState) -> None:
    for area in areas_in(state.draft.get("script", default="")):
        box = area_box(state, area)
        if box.colliderect(canvas.rect):
            draw_outline(canvas, box, AREA_COLOUR, 0.22)
            seen = box.clip(canvas.rect)
            draw_tag(canvas, area.name, (seen.centerx, seen.top + 28), AREA_COLOUR)
            for x, y in (seen.midleft, seen.midright):
                canvas.box((x - 5, y - 20, 10, 40), AREA_COLOUR, 5)


def draw_selection(canvas: Canvas, state: EditorState) -> None:
    left, _, right, _ = state.view.bounds
    things = (thing for _, thing in state.selected_things(left, right))
    chosen = [it for it in things if left - it.model.length_m < it.x < right + it.model.length_m]
    for thing in chosen[:: 1 + len(chosen) // _MAX_OUTLINES]:
        draw_outline(canvas, state.box(*bounds_of(thing)).inflate(10, 10), theme.ACCENT)


def draw_pins(canvas: Canvas, state: EditorState) -> None:
    """Draws a marker in its side's colour over each combatant that is too small to see."""
    if state.view.camera.zoom < icons.FIRST_ZOOM:  # Here the renderer draws its own icons.
        return
    left, _, right, _ = state.view.bounds
    unit_m = canvas.unit / state.view.scale
    cell_m, small_m = 12 * unit_m, _SMALL * unit_m
    pinned = {
        (it.x // cell_m, it.y // (4 * cell_m), it.side): it
        for it in state.source.scene().things
        if left < it.x < right and it.domain and it.model.length_m < small_m
    }
    for thing in pinned.values():
        x, y = state.point(thing.x, bounds_of(thing)[3])
        key = "pin", thing.side, canvas.unit
        canvas.picture(canvas.cache.get(key, partial(_pin, canvas, thing.side)), (x, y - 9))


def draw_names(canvas: Canvas, state: EditorState) -> None:
    """Labels each entity that a script can name, unless the label would cover another."""
    left, _, right, _ = state.view.bounds
    taken: list[FRect] = []
    for key, thing in state.preview.labelled_things():
        if not left < thing.x < right:
            continue
        entity = state.draft.entities[key]
        words = [entity.fields.get("name") or entity.fields.get("group")]
        words += [
            "player" * (entity.role is Role.SEAT),
            "reserve" * entity.fields.get("reserve", 0),
        ]
        if caption := " · ".join(filter(None, words)):
            x, y = state.point(thing.x, bounds_of(thing)[3])
            red, green, blue = ((part + 255) // 2 for part in SIDE_COLOURS[thing.side][:3])
            for at in ((x, y - 32), (x, y - 64)):
                if _tag_box(canvas, caption, at).collidelist(taken) < 0:
                    taken.append(draw_tag(canvas, caption, at, (red, green, blue)))
                    break


def draw_route(canvas: Canvas, flags: Sequence[Point]) -> None:
    if len(flags) > 1:
        draw_line(canvas, flags, theme.GOOD)
    for number, flag in enumerate(flags, 1):
        canvas.circle(flag, 15, theme.NIGHT)
        canvas.circle(flag, 13, theme.GOOD)
        canvas.text(str(number), flag, _TAG.coloured(theme.NIGHT), "centre")


def draw_map_ends(canvas: Canvas, state: EditorState) -> None:
    """Shades what lies off the map."""
    west, east = state.point(0.0, 0.0)[0], state.point(state.draft.length_m, 0.0)[0]
    for left, right in ((0.0, west), (east, canvas.rect.right)):
        box = FRect(left, 0, right - left, canvas.rect.height).clip(canvas.rect)
        if right > left and box.width > 0:
            canvas.surface.fill((120, 125, 140), canvas.pixels(box), pygame.BLEND_RGB_MULT)


def _pin(like: Canvas, side: int) -> Surface:
    canvas = Canvas(
        Surface(like.pixels((0, 0, 16, 14)).size, pygame.SRCALPHA), like.unit, like.cache
    )
    canvas.polygon([(0, 0), (16, 0), (8, 14)], (*theme.NIGHT, 200))
    canvas.polygon([(2.5, 1.5), (13.5, 1.5), (8, 11)], SIDE_COLOURS[side])
    return canvas.surface


def _tag_box(canvas: Canvas, words: str, at: Point) -> FRect:
    box = FRect(0, 0, canvas.text_width(words, _TAG) + 18, 28)
    box.center = at
    return box
