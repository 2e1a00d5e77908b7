"""Continuous effects: fires, wakes, dust, and the light of motors and flares."""

import math
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from flight.session.history import CODE, KINDS
from sim.events import Kind
from sim.phases import Phase
from sim.scene import ThingView
from sim.units import GRAVITY_MPS2, GROUND, NEVER, SEA, TICK_RATE, TICK_S
from viewer.gfx.maths import Array, expand_ranges
from viewer.picture.effects.context import MAX_ROWS, EffectContext
from viewer.picture.effects.models import ModelEffects
from viewer.picture.effects.particles import effects
from viewer.picture.effects.recipes import load_recipes

_WRECK_FIRE_TICKS = 24 * TICK_RATE
_TREE_FIRE_TICKS = 11 * TICK_RATE
_SMOKE_TICKS = 7 * TICK_RATE
_MIN_FALL_M = 12.0  # From higher up, as on a bridge, a wreck burns only once it is down.
_FOR_EVER = 1e12
_SPARSE_ZOOM = 2.0  # From farther off, emitters fire half as often.

# The ticks between two puffs, for each recipe that is used here.
_PERIODS = {
    "flames": 6,
    "smoke_column": 18,
    "smoulder": 18,
    "bow_wave": 6,
    "wake": 12,
    "road_dust": 12,
    "funnel_steam": 9,
    "deck_steam": 12,
    "air_leak": 8,
}


class Emitter(NamedTuple):
    """Sets a recipe off again and again between two ticks, dying down towards the second."""

    recipe: str
    thing: int
    x: float
    y: float
    size_m: float
    vx: float = 0.0
    first_tick: float = 0.0
    end_tick: float = _FOR_EVER


def emitter_effects(ctx: EffectContext) -> Iterator[Array]:
    emitters = _fires(ctx)
    for thing in ctx.things:
        if thing.model.type != "cannon" and _may_emit(thing):
            emitters += _emitters_of(ctx, thing)
    if emitters:
        yield _repeated(ctx, emitters)
    yield from _lamps(ctx)


def _repeated(ctx: EffectContext, emitters: list[Emitter]) -> Array:
    """Sets off each emitter's recipe at every one of its ticks that still shows."""
    now, numbers = ctx.moment.time, list[float]()
    timings = _timings(ctx.region.zoom * ctx.detail.particles < _SPARSE_ZOOM)
    for each in emitters:
        numbers += timings[each.recipe]
        numbers += each[1:]
    table = np.array(numbers).reshape(len(emitters), -1).T
    emitter, back = expand_ranges(np.zeros(len(emitters), int), table[2].astype(int))

    recipe, period, _, ids, x, y, size_m, vx, first_tick, end_tick = table.take(emitter, 1)
    phase = ids * 7
    ticks = (np.floor((now + phase) / period) - back) * period - phase
    dying_ticks = np.minimum((end_tick - first_tick) * 0.5, 12 * TICK_RATE)
    left = np.minimum(np.maximum((end_tick - ticks) / dying_ticks, 0), 1)
    x = x - vx * (now - ticks) * TICK_S
    return effects(recipe, ticks, ids, x, y, size_m * np.sqrt(left) * (ticks >= first_tick))


@cache
def _timings(sparse: bool) -> dict[str, tuple[float, float, float]]:
    """For each recipe: its number, the ticks between two puffs, and how many show at once."""
    recipes, timings = load_recipes(), {}
    for name, ticks in _PERIODS.items():
        number, period = recipes.numbers[name], 2.0 * ticks if sparse else float(ticks)
        count = math.ceil(recipes.seconds[number] * TICK_RATE / period)
        timings[name] = float(number), period, float(count)
    return timings


def _fires(ctx: EffectContext) -> list[Emitter]:
    """Wrecks and trees that burn where they stand."""
    models, kinds = ctx.models, (Kind.KILL, Kind.CRASH, Kind.IGNITE)
    rows = ctx.moment.recent_events(_WRECK_FIRE_TICKS + _SMOKE_TICKS, *kinds)
    burns = (rows["kind"] != CODE[Kind.KILL]) | models.burns.take(rows["model"])
    rows = rows.compress(burns & (rows["x"] > ctx.left) & (rows["x"] < ctx.right))[-MAX_ROWS:]
    emitters, height = list[Emitter](), ctx.moment.scene.terrain.height
    columns = [rows[name].tolist() for name in ("tick", "kind", "model", "thing", "x", "y")]
    for tick, kind, model, thing, x, from_y in zip(*columns, strict=True):
        if (y := height(x)) >= 0:
            # The ground as it was at the start, or a deep crater would count as a fall.
            fall_m = from_y - ctx.moment.scene.setup.terrain.height(x)
            if fall_m > _MIN_FALL_M and KINDS[kind] is not Kind.IGNITE:
                tick += round(math.sqrt(2 * fall_m / GRAVITY_MPS2) * TICK_RATE)
            emitters += _fire(models, tick, kind, model, thing, x, y)
    return emitters


@lru_cache(512)
def _fire(
    models: ModelEffects, tick: int, kind: int, model: int, thing: int, x: float, y: float
) -> tuple[Emitter, Emitter]:
    if KINDS[kind] is Kind.IGNITE:
        height_m, end = models.height_m.item(model), tick + _TREE_FIRE_TICKS
        return (
            Emitter("flames", thing, x, y + 0.35 * height_m, 0.36 * height_m, 0, tick, end),
            Emitter("smoulder", thing, x, y + 0.8 * height_m, 0.45 * height_m, 0, tick, end),
        )
    size_m, end = min(4.5 + 0.2 * models.length_m.item(model), 14), tick + _WRECK_FIRE_TICKS
    return (
        Emitter("flames", thing, x, y + 1, size_m, 0, tick, end - 6 * TICK_RATE),
        Emitter("smoke_column", thing, x, y + 1, size_m, 0, tick + 20, end),
    )


def _may_emit(thing: ThingView) -> bool:
    if thing.airplane:
        return thing.airplane.phase is Phase.READY
    model = thing.model
    if model.type == "chunk":  # Burning fuel, once it has come to rest.
        return model.damage > 0 and model.bounce == 0 and thing.vy == 0
    moves_or_smokes = thing.vx or thing.health < 0.55 or model.name == "steam_train"
    return bool(moves_or_smokes) and model.domain in (SEA, GROUND)


def _emitters_of(ctx: EffectContext, thing: ThingView) -> Iterator[Emitter]:
    moment, model, swing = ctx.moment, thing.model, ctx.ship_swings.get(thing.id)
    x, y, _ = moment.pose(thing)
    if model.domain == SEA:
        yield from _ship_emitters(ctx, thing, x, y, swing.yaw if swing else 0.0)
    elif model.domain == GROUND and thing.wrecked_tick == NEVER:
        if thing.health < 0.5 and model.type not in ("infantry", "runway"):
            size_m = min(3 + 0.15 * model.length_m, 9)
            yield _smoulder(ctx, thing, x, y, size_m, 0.5)
        if model.name == "steam_train":
            funnel_x = x + 0.3 * model.length_m * thing.facing
            yield Emitter("funnel_steam", thing.id, funnel_x, y + model.height_m, 4.0, thing.vx)
        elif model.type in ("tank", "truck") and abs(thing.vx) > 3:
            rear_x = x - math.copysign(0.45 * model.length_m, thing.vx)
            yield Emitter("road_dust", thing.id, rear_x, y, 3.2, thing.vx)
    elif model.type == "chunk" and y > 0:
        born, end = float(thing.born_tick), float(thing.born_tick + max(model.life_ticks - 30, 200))
        yield Emitter("flames", thing.id, x, y - 1, 1.35 * model.length_m, 0, born, end)
        if thing.id % 2:
            size_m = 1.2 * model.length_m
            yield Emitter("smoke_column", thing.id, x, y, size_m, 0, born + 50, end - 120)
    elif thing.airplane and not swing:
        carrier = moment.scene.find(thing.airplane.airfield)
        if carrier and carrier.airfield and carrier.model.type == "carrier":
            since = moment.scene.tick - thing.airplane.phase_ticks
            nose_x, deck_y = x + 0.6 * model.length_m * thing.facing, carrier.airfield.deck_y
            yield Emitter("deck_steam", thing.id, nose_x, deck_y, 4.0, carrier.vx, since)


def _ship_emitters(
    ctx: EffectContext, ship: ThingView, x: float, y: float, yaw: float
) -> Iterator[Emitter]:
    length_m, height_m = ship.model.length_m, ship.model.height_m
    afloat = y > -0.7 * height_m
    if abs(ship.vx) > 1 and afloat:
        size_m = min(1.6 + 0.012 * length_m + 0.16 * abs(ship.vx), 6.5)
        end_m = math.copysign(0.45 * length_m, ship.vx) * math.cos(yaw)
        yield Emitter("bow_wave", ship.id, x + end_m, 0.0, size_m, ship.vx)
        yield Emitter("wake", ship.id, x - end_m, 0.0, size_m * 1.3, ship.vx * 1.6)
    size_m = min(5 + 0.05 * length_m, 14)
    if ship.wrecked_tick != NEVER:
        yield Emitter("air_leak", ship.id, x, min(y, -3.0), 0.25 * length_m, 0, ship.wrecked_tick)
        for fire, along in enumerate((-0.22, 0.04, 0.26)):
            deck_y = y + 0.35 * height_m + along * length_m * math.tan(ship.angle)
            place = ship.id + 10_007 * fire, x + along * length_m, max(deck_y, 0.0)
            left_m = size_m * min(max(1 + deck_y / 4, 0.0), 1.0) * (1 - abs(along))
            yield Emitter("flames", *place, left_m, 0, ship.wrecked_tick)
            yield Emitter("smoke_column", *place, left_m, 0, ship.wrecked_tick)
    elif ship.health < 0.55 and afloat:
        yield _smoulder(ctx, ship, x, y, size_m, 0.55)


def _smoulder(
    ctx: EffectContext, thing: ThingView, x: float, y: float, size_m: float, below_health: float
) -> Emitter:
    """The smoke starts at the hit that did the harm, or a whole column would appear at once."""
    hits, health, since = ctx.recent_hits, thing.health, 0
    for hit in (hits["thing"] == thing.id).nonzero()[0][::-1].tolist():
        health += hits["value"].item(hit) / thing.model.health
        if health >= below_health:
            since = hits["tick"].item(hit)
            break
    return Emitter("smoulder", thing.id, x, y + 0.6 * thing.model.height_m, size_m, thing.vx, since)


def _lamps(ctx: EffectContext) -> Iterator[Array]:
    """Lights that travel with a thing. Each is set off anew on every tick, so it flickers."""
    numbers, burns, dark = load_recipes().numbers, ctx.models.glowing, ctx.daylight < 0.8
    lamps, tick = list[float](), math.floor(ctx.moment.time)
    for thing in [each for each in ctx.things if dark or each.thrusting or burns[each.model.index]]:
        model = thing.model
        if model.type == "flare":
            recipe, behind, size_m = "flare_light", 0.0, 5.0
        elif thing.thrusting and not model.domain and model.type != "torpedo":
            recipe, behind, size_m = "motor_light", 0.62, 1.2 + 0.25 * model.length_m
        elif burns[model.index] and thing.y > 0:
            recipe, behind, size_m = "ember_light", 0.0, min(model.length_m, 3.0)
        elif dark and thing.airplane and thing.airplane.afterburner:
            recipe, behind, size_m = "night_light", 0.72, 0.22 * model.length_m
        elif dark and model.type == "cannon":
            recipe, behind, size_m = "night_light", 0.0, 0.8 * model.length_m
        else:
            continue
        x, y, angle = ctx.moment.pose(thing)
        back_m = behind * model.length_m
        place = x - back_m * math.cos(angle), y - back_m * math.sin(angle)
        lamps += (numbers[recipe], tick, thing.id, *place, size_m)
    if lamps:
        yield effects(*np.array(lamps).reshape(-1, 6).T)
