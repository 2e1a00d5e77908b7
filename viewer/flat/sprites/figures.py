"""Draws figures, each in as much detail as its size on the screen needs."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from sim.setup.models import INACTIVE_TYPES, Model, Weapon
from viewer.flat.palette import INK
from viewer.flat.sprites import icons
from viewer.flat.sprites.airfields import draw_deck, draw_runway
from viewer.flat.sprites.canvas import SpriteCanvas
from viewer.flat.sprites.library import ArtLibrary
from viewer.flat.sprites.materials import SpriteStyle
from viewer.flat.sprites.matrix import IDENTITY, placed
from viewer.flat.sprites.posing import posed_sprites, still_sprite
from viewer.flat.sprites.shapes import Drawing, Sprite
from viewer.picture.figure import AIRCRAFT_TYPES, STRUCTURE_TYPES, Figure, RunwayParts, Wear

_TETHER = (52, 56, 66)

# From the back to the front. Projectiles come after all of these.
_ORDER = (
    *("runway", "bridge", *STRUCTURE_TYPES, "flak", "missile_site"),
    *("carrier", "cargo_ship", "warship", "submarine", "train", "truck", "tank", "infantry"),
    *("pickup", "balloon", "parachutist", "transport", "bomber", "helicopter", "airplane"),
)
_DEPTHS = {name: depth for depth, name in enumerate(_ORDER)}

# How much of their daylight colours things keep at night, so that they can still be seen.
_MOONLIGHT = {
    **dict.fromkeys((*AIRCRAFT_TYPES, "balloon", "parachutist"), 0.65),
    **dict.fromkeys(("tank", "truck", "train", "infantry", "flak", "missile_site"), 0.35),
}

# A small thing has a stronger outline, or it would be lost against hills and among trees.
_SMALL_M, _STRONG_OUTLINE, _SOFT_OUTLINE = 70.0, (INK, 0.75), (INK, 0.4)

# A thing shorter than the first has no moving parts, than the second no exact place, and than the
# third is left out.
_STILL_PIXELS, _SPECK_PIXELS, _MIN_PIXELS = 24.0, 11.0, 0.75

# A parachute any smaller hangs straight, which is quicker to draw.
_SWAYING_PIXELS = 60.0

# A catalogue may give any size, but art stretched further than this would need a vast texture.
_MAX_DISTORTION = 3.0

# Tracers and chunks are left out when shorter than the first, and drawn exactly past the second.
_MIN_TRACER_PIXELS, _EXACT_TRACER_SCALE = 1.5, 8.0


class ModelArt(NamedTuple):
    drawing: Drawing
    still: Sprite
    wide: float  # How much wider the model is than its art,
    tall: float  # and how much taller.
    size_m: float
    projectile: bool


@lru_cache(1024)
def art_of(library: ArtLibrary, model: Model, wrecked: bool) -> ModelArt:
    drawing, projectile = library.drawing(model), isinstance(model, Weapon)
    wide = model.length_m / drawing.length_m
    tall = wide if projectile else model.height_m / drawing.height_m
    tall = min(max(tall, wide / _MAX_DISTORTION), wide * _MAX_DISTORTION)
    size_m = max(model.length_m, model.height_m)
    return ModelArt(drawing, still_sprite(drawing, wrecked), wide, tall, size_m, projectile)


def draw_figures(canvas: SpriteCanvas, figures: list[Figure]) -> None:
    """All but whole aircraft. Tracers and chunks come by the hundred, and are drawn in groups."""
    groups: defaultdict[tuple[int, int, float], list[Figure]] = defaultdict(list)
    others = []
    for figure in figures:
        model = figure.model
        if model.type in ("cannon", "chunk"):
            groups[model.index, figure.side, -figure.size].append(figure)
        elif model.type not in AIRCRAFT_TYPES or figure.wear.burnt:
            others.append(figure)
    for figure in _back_to_front(others):
        draw_figure(canvas, figure, style_of(figure))
    for key in sorted(groups):  # A fixed order, so that none pops in front when another goes.
        _draw_tracers(canvas, groups[key])


def draw_aircraft(canvas: SpriteCanvas, figures: list[Figure]) -> None:
    aircraft = [figure for figure in figures if figure.model.type in AIRCRAFT_TYPES]
    for figure in _back_to_front([figure for figure in aircraft if not figure.wear.burnt]):
        draw_figure(canvas, figure, style_of(figure))


def draw_lights(canvas: SpriteCanvas, figures: list[Figure], night: float) -> None:
    """What neither smoke nor `night` (0 to 1) may dim: lamps, moonlight and far icons."""
    lamplight, far = round(night * 8) / 8, canvas.view.camera.zoom < icons.FIRST_ZOOM
    if not (lamplight or far):
        return
    for figure in _back_to_front(figure for figure in figures if figure.combatant):
        if far:
            icons.draw_icon(canvas, figure)
        elif figure.y > -1.0:
            moonlight = lamplight * _MOONLIGHT.get(figure.model.type, 0.0)
            draw_figure(
                canvas, figure, SpriteStyle(figure.side, figure.wear, None, lamplight, moonlight)
            )


def draw_figure(canvas: SpriteCanvas, figure: Figure, style: SpriteStyle) -> None:
    model = figure.model
    if figure.id in canvas.swings:
        canvas = canvas.swung(canvas.swings[figure.id])
    if isinstance(figure.airfield, RunwayParts):
        draw_runway(canvas, figure, figure.airfield, style)
    elif model.type != "bridge" or style.lamplight:  # A bridge is drawn before the ground.
        if model.type == "balloon" and not figure.wear.burnt and not style.lamplight:
            _draw_tether(canvas, figure, style)
        _draw_body(canvas, figure, style)
        if figure.airfield and canvas.view.scale > 0.5:
            draw_deck(canvas, figure, figure.airfield, style)
        if figure.wear is Wear.RUINED and model.type in STRUCTURE_TYPES:
            heap = (canvas.library.part("rubble"), placed(0, 0, model.length_m / 20, 1.0))
            canvas.sprite((heap,), SpriteStyle(figure.side), canvas.matrix(figure.x, figure.y))


def style_of(figure: Figure) -> SpriteStyle:
    return _style(figure.model, figure.side, figure.wear)


@lru_cache(1024)
def _style(model: Model, side: int, wear: Wear) -> SpriteStyle:
    small = model.length_m <= _SMALL_M and model.type not in STRUCTURE_TYPES
    outline = _STRONG_OUTLINE if small else _SOFT_OUTLINE
    return SpriteStyle(side, wear, None if model.type in INACTIVE_TYPES else outline)


def _draw_body(canvas: SpriteCanvas, figure: Figure, style: SpriteStyle) -> None:
    model, _, _, x, y, angle, facing, wear = figure[:8]
    drawing, still, wide, tall, size_m, projectile = art_of(canvas.library, model, wear.burnt)
    pixels = size_m * canvas.view.scale
    if pixels < _MIN_PIXELS:
        return
    if pixels > _SWAYING_PIXELS and model.type == "parachutist":
        angle += figure.parts.sway * min(pixels / _SWAYING_PIXELS - 1, 1.0)
    motor = projectile and figure.parts.flame
    fast = projectile and not motor  # Its exact place would not show.
    if pixels < (_STILL_PIXELS if fast else _SPECK_PIXELS) and not (
        style.lamplight or canvas.narrowing
    ):
        canvas.copies(still, style, wide, tall * facing, [figure])
        return
    matrix = canvas.matrix(x, y, wide, tall * facing, angle)
    if pixels < _STILL_PIXELS and not motor:
        canvas.sprite(still, style, matrix)
        return
    for sprite, inner in posed_sprites(drawing, figure, canvas.library.drawing):
        canvas.sprite(sprite, style, matrix, inner)


def _draw_tether(canvas: SpriteCanvas, balloon: Figure, style: SpriteStyle) -> None:
    winch = balloon.x, balloon.y - balloon.clearance_m
    canvas.rope(_TETHER, (balloon.x, balloon.y - balloon.model.height_m / 2), winch, 0.2)
    canvas.part("winch", style, canvas.matrix(*winch))


def _draw_tracers(canvas: SpriteCanvas, figures: list[Figure]) -> None:
    """They all have the same model, side and size."""
    first, drawing = figures[0], canvas.library.drawing(figures[0].model)
    if first.model.length_m * canvas.view.scale < _MIN_TRACER_PIXELS:
        return
    sprite, style = ((drawing.carried, IDENTITY),), style_of(first)
    tall = first.model.length_m / drawing.length_m
    if canvas.view.scale <= _EXACT_TRACER_SCALE:
        canvas.copies(sprite, style, tall * first.size, tall, figures)
        return
    for each in figures:
        matrix = canvas.matrix(each.x, each.y, tall * first.size, tall, each.angle)
        canvas.sprite(sprite, style, matrix)


def _back_to_front(figures: Iterable[Figure]) -> list[Figure]:
    return sorted(figures, key=lambda figure: _DEPTHS.get(figure.model.type, len(_DEPTHS)))
