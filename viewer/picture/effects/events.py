"""The effects that events set off: explosions, muzzle flashes, splashes, steam and tyre smoke."""

from collections.abc import Iterator

import numpy as np

from flight.session.history import CODE, KINDS, History, Rows
from flight.session.moment import Moment
from sim.events import IN_AIR, Kind
from sim.units import TICK_RATE
from viewer.gfx.maths import Array
from viewer.picture.effects.context import MAX_ROWS, EffectContext
from viewer.picture.effects.models import SURFACES
from viewer.picture.effects.particles import UP, effects

# No effect of an event lasts longer.
_LONGEST_TICKS = 6 * TICK_RATE

_CATAPULT_M = 70.0
_CATAPULT_TICKS = 96


def event_effects(ctx: EffectContext) -> Iterator[Array]:
    rows, models = ctx.moment.recent_events(_LONGEST_TICKS)[-MAX_ROWS:], ctx.models
    kind, model = rows["kind"].astype(np.intp), rows["model"].astype(np.intp)
    surface = _surfaces(ctx.moment.history, rows["label"])
    aloft = surface == SURFACES.index(IN_AIR)
    wheels_m = 0.5 * models.height_m.take(model) * (kind == CODE[Kind.TOUCHDOWN])
    place = rows["x"], np.maximum(rows["y"], 0) - wheels_m  # What is under water shows above it.
    speed = rows["vx"] * np.where(aloft, 1.0, 0.7), rows["vy"] * aloft
    angle = np.where(kind == CODE[Kind.SHOT], rows["angle"], UP)
    cause = model * len(KINDS) + kind
    recipe, size_m = models.recipe.take(cause * len(SURFACES) + surface), models.size_m.take(cause)
    yield effects(recipe, rows["tick"], rows["thing"], *place, size_m, *speed, angle)
    for launch in (kind == CODE[Kind.LAUNCH]).nonzero()[0]:
        yield from _catapult_steam(ctx.moment, rows[launch])


def _surfaces(history: History, labels: Array) -> Array:
    """What each event struck, as an index into SURFACES. Any other label counts as the air."""
    by_label = np.zeros(len(history.texts), np.intp)
    for index, surface in enumerate(SURFACES):
        if label := history.number_of(surface):
            by_label[label] = index
    return by_label.take(labels)


def _catapult_steam(moment: Moment, launch: Rows) -> Iterator[Array]:
    """Steam escapes from the slot behind the shuttle."""
    carrier = moment.scene.find(int(launch["other"]))
    if carrier and carrier.airfield and carrier.model.type == "carrier":
        stroke = np.linspace(0, 1, 26)
        ticks = launch["tick"] + np.rint(np.sqrt(stroke) * _CATAPULT_TICKS) + 14
        sailed_m = carrier.vx * (moment.time - launch["tick"]) / TICK_RATE
        x = launch["x"] + sailed_m + carrier.facing * (stroke * _CATAPULT_M - 8)
        yield effects("catapult_steam", ticks, launch["thing"], x, carrier.airfield.deck_y, 5.0)
