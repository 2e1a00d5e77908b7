"""What moving things leave behind them: puffs of smoke, and thin ribbons."""

import numpy as np

from flight.session.history import SAMPLE_TICKS
from sim.units import TICK_RATE, TICK_S
from viewer.flat.effects.legs import TRAIL_TICKS, Legs
from viewer.flat.effects.models import Trail
from viewer.flat.effects.particles import Outbursts
from viewer.flat.effects.recipes import load_recipes
from viewer.flat.frame import Frame
from viewer.gfx.maths import Array, expand_ranges, smoothstep
from viewer.gfx.strokes import paint_strokes

_SMOKES_BELOW_HEALTH = 0.6
_BURNS_BELOW_HEALTH = 0.2
_SKIMS_BELOW_M = 20.0
_TAXI_MPS = 30.0
_OVERLAP, _MAX_SWELLING = 0.8, 1.45
_CONTRAIL_HEIGHTS_M = (480.0, 800.0)
_WIDEST_RIBBON = 6.0  # In 1080p pixels.
_FAINTEST_RIBBON = 0.09
_SOOT_ZOOM = 1.2  # From farther off a cinder is a speck, and leaves no trail.
_VAPOUR, _SOOT = 0xFFFAFCFF, 0xFF38343A


def add_trails(frame: Frame, legs: Legs, outbursts: Outbursts) -> None:
    if not len(legs.tick):
        return
    trail, length_m, health = legs.trail, legs.length_m, legs.health
    fresh = legs.tick > frame.moment.time - TICK_RATE
    dry, motor = legs.y > 0, legs.power > 0
    parked = (
        (trail == Trail.AIRPLANE)
        & (health > 0)
        & (legs.vx**2 + legs.vy**2 < _TAXI_MPS**2 * TICK_S**2)
    )
    flies = (trail <= Trail.AIRCRAFT) & dry & ~parked
    girth_m, hurt = 2.2 + 0.09 * length_m, 1 - health / _SMOKES_BELOW_HEALTH
    wrecked, alight = flies & (health <= 0), flies & (health < _BURNS_BELOW_HEALTH) & fresh

    # The recipe, the legs that shed it, the ticks between puffs, the size, and how far astern.
    sheds = (
        ("motor_smoke", (trail == Trail.MISSILE) & motor & dry, 1, 1.6 + 0.28 * length_m, 0.5),
        ("rocket_smoke", (trail == Trail.ROCKET) & motor & dry, 1, 0.6 * length_m, 0.5),
        ("flare_smoke", (trail == Trail.FLARE) & dry, 2, 1.6 * length_m, 0.0),
        ("bubbles", (trail == Trail.TORPEDO) & ~dry, 3, 0.3 * length_m, 0.5),
        ("damage_smoke", flies & (hurt > 0) & ~wrecked, 2, girth_m * (0.6 + 0.4 * hurt), 0.55),
        ("wreck_smoke", wrecked, 2, girth_m * 1.2, 0.2),
        ("wreck_fire", alight & ~wrecked, 1, girth_m * 0.42, 0.45),
        ("wreck_fire", alight & wrecked, 1, girth_m, 0.2),
    )
    names, masks, periods, sizes_m, asterns = zip(*sheds, strict=True)
    shed, leg = np.nonzero(masks)
    size_m = np.array(sizes_m)[shed, leg]

    # From afar, or for speed, every other puff will do.
    zoom = frame.view.camera.zoom * frame.detail.particles
    every = np.minimum(
        np.array(periods) * (1 if zoom > 1.5 else 2 if zoom > 0.7 else 3), SAMPLE_TICKS
    )[shed]
    puff, step = expand_ranges(
        np.zeros(len(leg), int), np.ceil(legs.ticks[leg] / every).astype(int)
    )
    shed, leg, later = shed[puff], leg[puff], step * every[puff]
    astern_m, angle = np.array(asterns)[shed] * length_m[leg], legs.angle[leg].astype(np.float32)
    vx, vy, numbers = legs.vx[leg], legs.vy[leg], load_recipes().numbers
    # Puffs that lay further apart than they are wide would look like a string of beads.
    size_m = size_m[puff]
    size_m = (_OVERLAP * np.hypot(vx, vy) * every[puff]).clip(size_m, _MAX_SWELLING * size_m)
    outbursts.add(
        np.array([numbers[name] for name in names])[shed],
        legs.tick[leg] + later,
        legs.thing[leg],
        legs.x[leg] + vx * later - astern_m * np.cos(angle),
        legs.y[leg] + vy * later - astern_m * np.sin(angle),
        size_m,
        vx=vx * TICK_RATE,
        vy=vy * TICK_RATE,
    )
    _add_skimming(frame, legs, (trail == Trail.AIRPLANE) & dry & fresh, outbursts)


def _add_skimming(frame: Frame, legs: Legs, flying: Array, outbursts: Outbursts) -> None:
    """A low, fast pass tears spray from the sea."""
    low = np.flatnonzero(flying & (legs.y < _SKIMS_BELOW_M) & (np.abs(legs.vx) > 1))[:, None]
    if len(low):
        later = np.arange(0, SAMPLE_TICKS, 2)
        x = legs.x[low] + legs.vx[low] * later
        size_m = 7 * (1 - legs.y[low] / _SKIMS_BELOW_M) * (frame.ground.heights_at(x) < 0)
        outbursts.add("skim", legs.tick[low] + later, legs.thing[low], x, 0.0, size_m)


def draw_ribbons(frame: Frame, legs: Legs) -> None:
    """Contrails, vapour in a hard turn, the core of a motor's smoke, and a cinder's soot."""
    if not len(legs.tick):
        return
    view, trail = frame.view, legs.trail
    age_s = (frame.moment.time - legs.tick - legs.ticks / 2) * TICK_S

    def lasting(life_s: float) -> Array:
        left: Array = (1 - age_s / life_s).clip(0, 1)
        return left

    high = 0.7 * smoothstep(legs.y, *_CONTRAIL_HEIGHTS_M) * lasting(TRAIL_TICKS * TICK_S)
    pulling = 0.55 * smoothstep(np.abs(legs.turn) * TICK_RATE, 0.5, 1.2) * lasting(1.6)
    vapour = np.maximum(np.maximum(high, pulling), 0.3 * legs.power * lasting(0.8))
    vapour *= smoothstep(legs.vx**2 + legs.vy**2, 0.8, 2.2) * (age_s * 7).clip(0, 1)
    cinder = (trail == Trail.CINDER) & (frame.detail.ornament and view.camera.zoom > _SOOT_ZOOM)
    alphas = (
        vapour * ((trail == Trail.AIRPLANE) & (legs.health > 0))
        + 0.75 * lasting(1.6) * legs.power * ((trail == Trail.MISSILE) | (trail == Trail.ROCKET))
        + 0.5 * lasting(0.7) * cinder
    )
    shown = np.flatnonzero(
        (alphas > _FAINTEST_RIBBON)
        & (legs.y > 0)
        & (np.abs(legs.y - view.camera.y) < view.bounds[3] - view.camera.y + 50)
    )
    legs, age_s = Legs(*(field[shown] for field in legs)), age_s[shown]

    elapsed = np.array([[0.0], [1.0]]) * legs.ticks
    astern_m, angle = 0.5 * legs.length_m * ~cinder[shown], legs.angle + legs.turn * elapsed
    columns, rows = view.to_screen(
        legs.x + legs.vx * elapsed - astern_m * np.cos(angle),
        legs.y + legs.vy * elapsed - astern_m * np.sin(angle),
    )
    widths_m = np.where(legs.trail == Trail.AIRPLANE, 0.7 + 0.5 * age_s, 0.9 + 1.0 * age_s)
    paint_strokes(
        frame.surface,
        [columns[0], rows[0], columns[1], rows[1]],
        (widths_m * view.camera.zoom).clip(1.0, _WIDEST_RIBBON) * view.unit,
        np.where(cinder[shown], _SOOT, _VAPOUR),
        alphas[shown] - 0.8 * _FAINTEST_RIBBON,
    )
