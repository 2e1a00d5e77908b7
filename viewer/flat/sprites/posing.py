"""Poses a drawing for a figure, as a few sprites."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import groupby
from math import cos, hypot, log2, pi

from sim.setup.models import Model, Weapon
from viewer.flat.sprites.matrix import IDENTITY, Matrix
from viewer.flat.sprites.motions import MOTIONS, PosedPart
from viewer.flat.sprites.shapes import ArtLayer, Drawing, Sprite
from viewer.picture.figure import AT_REST, Figure, MovingParts

# A moving part is baked no narrower than this share of its size.
_MIN_SQUEEZE = 0.125

# It finds the art of the stores.
Drawings = Callable[[Model], Drawing]

# A sprite, and its place in the drawing.
PosedSprite = tuple[Sprite, Matrix]


def posed_sprites(drawing: Drawing, figure: Figure, drawings: Drawings) -> list[PosedSprite]:
    """From back to front. Neighbours at rest share a sprite, so a level jet is one texture."""
    now, wrecked = figure.parts, figure.wear.burnt
    if now.roll or 0 < now.gear < 1 or 0 < now.folded < 1:
        return [sprite for sprite, _ in _runs(drawing, now, wrecked, drawings)]

    aft = tuple([cos(aim) < 0 for aim in now.aims]) if now.aims else ()
    stance = now.stride, now.gear, now.folded, now.airbrake, bool(now.flame), tuple(now.stores)
    sprites = []
    for sprite, moving in _steady_runs(drawing, wrecked, drawings, aft, *stance):
        if moving is None:
            sprites.append(sprite)
        elif posed := MOTIONS[moving.motion](moving, now, wrecked):
            sprites.append(_moving_sprite(posed))
    return sprites


def still_sprite(drawing: Drawing, wrecked: bool) -> Sprite:
    """A whole drawing as one sprite, for when it is too small to be seen to move."""
    parts = (MOTIONS[layer.motion](layer, AT_REST, wrecked) for layer in drawing.layers)
    return tuple((each.part, each.matrix) for each in parts if each)


@lru_cache(1024)
def _steady_runs(
    drawing: Drawing,
    wrecked: bool,
    drawings: Drawings,
    aims_aft: tuple[bool, ...],
    stride: float,
    gear: float,
    folded: float,
    airbrake: bool,
    flame: bool,
    stores: tuple[Weapon | None, ...],
) -> list[tuple[PosedSprite, ArtLayer | None]]:
    """The arguments are all that the parts at rest depend on."""
    now = MovingParts(stride=stride, gear=gear, folded=folded, airbrake=airbrake, stores=stores)
    now.aims, now.flame = [pi * aft for aft in aims_aft], float(flame)
    return list(_runs(drawing, now, wrecked, drawings))


def _runs(
    drawing: Drawing, now: MovingParts, wrecked: bool, drawings: Drawings
) -> Iterator[tuple[PosedSprite, ArtLayer | None]]:
    """Each run of parts at rest, and each moving part with its layer."""
    posed = []
    for layer in drawing.layers:
        if part := MOTIONS[layer.motion](layer, now, wrecked):
            if layer.motion == "pylon" and (store := now.stores[layer.number]):
                part.part = drawings(store).carried
            posed.append((part, layer))
    if now.roll:
        posed.sort(key=lambda each: each[0].in_front)
    for at_rest, run in groupby(posed, lambda each: each[0].at_rest):
        if at_rest:
            yield (tuple([(each.part, each.matrix) for each, _ in run]), IDENTITY), None
        else:
            yield from [(_moving_sprite(part), layer) for part, layer in run]


def _moving_sprite(posed: PosedPart) -> PosedSprite:
    """Bakes in the stretch to the nearest power of two, since sampling copes with little more."""
    a, b, c, d, e, f = posed.matrix
    wide = 2.0 ** round(log2(max(hypot(a, d), _MIN_SQUEEZE)))
    tall = 2.0 ** round(log2(max(hypot(b, e), _MIN_SQUEEZE)))
    baked = ((posed.part, (wide, 0.0, 0.0, 0.0, tall, 0.0)),)
    return baked, (a / wide, b / tall, c, d / wide, e / tall, f)
