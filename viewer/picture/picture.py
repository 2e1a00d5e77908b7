"""The picture of a moment, and the function that builds it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from flight.session.moment import Moment
from sim.units import TICK_S
from viewer.picture.climates import CLIMATES
from viewer.picture.detail import FULL, Detail
from viewer.picture.effects.context import EffectContext
from viewer.picture.effects.emitters import emitter_effects
from viewer.picture.effects.events import event_effects
from viewer.picture.effects.lightning import Bolt, glare, recent_bolts
from viewer.picture.effects.particles import Particles, particles_of
from viewer.picture.effects.segments import trail_segments
from viewer.picture.effects.shake import shake_m
from viewer.picture.effects.trails import Ribbons, ribbons_of, trail_effects
from viewer.picture.figure import Figure
from viewer.picture.ground import HeightProfile, profile_of
from viewer.picture.land import Land, land_of
from viewer.picture.light import Light, light_of
from viewer.picture.region import Region
from viewer.picture.scenery import scenery_in
from viewer.picture.swings import Swing
from viewer.picture.things import figures_in


class Air(NamedTuple):
    """The weather that moves. `cloud`, `rain` and `snow` run from 0 to 1."""

    wind_mps: float  # Without gusts, which would swing a whole column of smoke at once.
    drift_m: float  # How far the wind has carried the air.
    swell_m: float  # Half the height of the waves.
    cloud: float
    rain: float
    snow: float


@dataclass(frozen=True)
class Picture:
    seconds: float  # The clock for waves, stars and whatever else never stops.
    seed: int  # Gives each flight its own mountains, clouds and rock.
    detail: Detail
    shake_m: tuple[float, float]  # A painter moves its camera by this much.
    light: Light
    air: Air
    ground: HeightProfile
    original_ground: HeightProfile  # It differs from `ground` by the craters and mounds.
    land: Land  # The ground on both sides of the line.
    scenery: list[Figure]  # Trees, rocks and the wrecks that have come to rest.
    figures: list[Figure]
    ship_swings: dict[int, Swing]  # By id, for ships that are going about and what they carry.
    particles: Particles
    ribbons: Ribbons
    bolts: list[Bolt]


def build_picture(
    moment: Moment, region: Region, detail: Detail = FULL, shake: float = 1.0, flashes: float = 1.0
) -> Picture:
    """`shake` and `flashes` run from 0 (none) to 1."""
    scene, level = moment.scene, moment.scene.weather.level
    dx, dy = shake_m(moment, region, shake)
    if dx or dy:
        region = replace(region, x=region.x + dx, y=region.y + dy)
    bolts = recent_bolts(moment)
    light = light_of(scene.weather, CLIMATES[scene.setup.climate], flashes * glare(bolts, region))
    ctx = EffectContext(moment, region, detail, light, flashes)
    segments = trail_segments(ctx)
    effects = [*emitter_effects(ctx), *trail_effects(ctx, segments), *event_effects(ctx)]
    wind_mps = level("wind_mps")
    drift_m = scene.weather.drift_m - scene.weather.air_mps * (1 - moment.blend) * TICK_S
    swell_m = 0.8 + 0.04 * abs(wind_mps) + 0.9 * level("storm")
    return Picture(
        seconds=moment.time * TICK_S,
        seed=scene.setup.seed % 1_000_003 * 101,
        detail=detail,
        shake_m=(dx, dy),
        light=light,
        air=Air(wind_mps, drift_m, swell_m, level("cloud"), level("rain"), level("snow")),
        ground=ctx.ground,
        original_ground=profile_of(scene.setup.terrain),
        land=land_of(moment),
        scenery=scenery_in(moment, region),
        figures=figures_in(moment, region),
        ship_swings=ctx.ship_swings,
        particles=particles_of(ctx, effects),
        ribbons=ribbons_of(ctx, segments),
        bolts=bolts,
    )
