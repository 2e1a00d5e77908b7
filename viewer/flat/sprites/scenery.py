"""Trees, rocks and small wrecks. They are many and still, so neighbours share one texture."""

from collections import defaultdict
from functools import partial
from math import ceil, exp2, log2

from sim.setup.models import INACTIVE_TYPES
from viewer.camera.view import View
from viewer.flat.sprites.blitter import Placed
from viewer.flat.sprites.canvas import SpriteCanvas
from viewer.flat.sprites.figures import art_of, draw_figure, style_of
from viewer.flat.sprites.matrix import IDENTITY, placed
from viewer.picture.figure import Figure
from viewer.picture.scenery import SCENERY_REACH_M

_SMALL_WRECK_TYPES = ("infantry", "tank", "truck", "flak", "airplane", "helicopter")

# A batch is a power of two of these plots, and at least this wide on the screen.
_PLOT_M, _MIN_BATCH_PIXELS = 64.0, 128.0

# Past this many pixels to the metre few are in view, and each is drawn by itself.
_CLOSE_SCALE = 4.5

# A catalogue may give any height, but a batch has to fit in a texture.
_MAX_HEIGHT_M = 100.0


def batch_width_m(view: View) -> float:
    return _PLOT_M * exp2(max(0, ceil(log2(_MIN_BATCH_PIXELS / view.scale / _PLOT_M))))


def draw_scenery(canvas: SpriteCanvas, figures: list[Figure]) -> None:
    close, width_m = canvas.view.scale > _CLOSE_SCALE, batch_width_m(canvas.view)
    batches: defaultdict[float, list[Figure]] = defaultdict(list)
    alone: list[Figure] = []
    wrecks: list[Figure] = []
    for figure in figures:
        model = figure.model
        if model.type in INACTIVE_TYPES:
            falling = 0.0 < figure.fallen < 1.0
            (alone if close or falling else batches[figure.x // width_m]).append(figure)
        else:
            small = max(model.length_m, model.height_m) <= SCENERY_REACH_M
            batched = small and not close and model.type in _SMALL_WRECK_TYPES
            (batches[figure.x // width_m] if batched else wrecks).append(figure)

    world = canvas.matrix(0.0, 0.0)
    for _, batch in sorted(batches.items()):
        sprites = partial(_place, canvas, batch)
        canvas.blitter.draw_batch(canvas.surface, tuple(batch), sprites, world)
    for sprite, style, matrix in _place(canvas, alone):
        canvas.sprite(sprite, style, world, matrix)
    for wreck in wrecks:
        draw_figure(canvas, wreck, style_of(wreck))


def _place(canvas: SpriteCanvas, figures: list[Figure]) -> list[Placed]:
    """In each plot the tall stand behind the short, and wrecks lie in front of all."""
    sprites: list[Placed] = []
    plants = [figure for figure in figures if figure.model.type in INACTIVE_TYPES]
    for plant in sorted(plants, key=lambda plant: (plant.x // _PLOT_M, -plant.model.height_m)):
        drawing, style = canvas.library.drawing(plant.model), style_of(plant)
        size = plant.size * min(plant.model.height_m, _MAX_HEIGHT_M) / drawing.height_m
        flattened, y = size * (1 - 0.3 * plant.fallen**4), plant.y + plant.fallen * 0.6
        matrix = placed(plant.x, y, flattened, size * plant.facing, plant.angle)
        sprites.append((((drawing.layers[0].part, IDENTITY),), style, matrix))
        if plant.fallen:
            stump = ((canvas.library.part("stump"), IDENTITY),)
            sprites.append((stump, style, placed(plant.x, plant.y)))
    for wreck in (figure for figure in figures if figure.model.type not in INACTIVE_TYPES):
        art = art_of(canvas.library, wreck.model, True)
        matrix = placed(wreck.x, wreck.y, art.wide, art.tall * wreck.facing, wreck.angle)
        sprites.append((art.still, style_of(wreck), matrix))
    return sprites
