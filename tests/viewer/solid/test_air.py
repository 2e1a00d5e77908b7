from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from pygame import Surface

from sim.events import IN_AIR, ON_GROUND, ON_WATER, Event, Kind
from sim.units import TICK_RATE
from tests.support.solid import warm_solid_renderer
from tools.bench.gallery._coast import LAND_X, SEA_X, CoastScene, after, coast
from tools.bench.gallery.explosions import PLACES, explosions_on
from viewer.camera.perspective import PerspectiveView, looking_at
from viewer.picture.effects.kinds import ParticleShape
from viewer.picture.picture import build_picture
from viewer.solid.air.clouds import clouds_in_sight
from viewer.solid.air.particle_table import particle_table
from viewer.solid.air.uniforms import MAX_FIRES, fire_lights, sun_direction
from viewer.solid.context import SolidContext
from viewer.solid.region import region_of

SIZE = 128, 72
OUT_TO_SEA = looking_at((SEA_X, 60, 0), (SEA_X - 400, 130, 150))
AT_THE_SHELF = looking_at((LAND_X - 60, 70, 80), (LAND_X, 35, 0))


@pytest.fixture(scope="module")
def staging():
    return CoastScene()


@pytest.fixture(scope="module")
def draw(opengl):
    renderer = warm_solid_renderer()

    def draw(ctx):
        surface = Surface(SIZE, 0, 32)
        renderer.paint(surface, ctx)
        return pygame.surfarray.array3d(surface).astype(int)

    return draw


@pytest.fixture(scope="module")
def scene(staging):
    """Every moment shares one land, which is slow to grow."""
    land = build_picture(staging.studio.moment([], coast), region_of(view_of(OUT_TO_SEA))).land

    def scene(pose, event=None, age_s=0.0, things=(), **weather):
        moment, view = staging.studio.moment(things, coast, **weather), view_of(pose)
        picture = build_picture(after(moment, event, age_s) if event else moment, region_of(view))
        return SolidContext(None, view, replace(picture, land=land))

    return scene


def view_of(pose):
    return PerspectiveView(pose, *SIZE)


def changed(ctx, **fields):
    return replace(ctx, picture=replace(ctx.picture, **fields))


def test_an_explosion_is_about_as_deep_as_it_is_wide(staging, scene):
    for surface in PLACES:
        blast = next(e for name, e, _ in explosions_on(staging, surface) if name == "bomb")
        pose = looking_at((blast.x, blast.y + 20, 100), (blast.x, blast.y, 0))
        table = particle_table(scene(pose, blast, 0.6).picture)
        assert 0.6 < table[2].std() / table[0].std() < 1.6, surface


def test_a_particle_keeps_to_its_side_of_the_line(staging, scene):
    kill = staging.event(Kind.KILL, "viper", LAND_X, 60.0, IN_AIR)
    sides = []
    for tick in (30, 42):
        picture = scene(AT_THE_SHELF, kill, tick / TICK_RATE, tick=tick).picture
        far = np.abs(z := particle_table(picture)[2]) > 8
        sides.append(dict(zip(picture.particles.seed[far], z[far] > 0, strict=True)))
    both = sides[0].keys() & sides[1].keys()
    assert len(both) > 10
    assert all(sides[0][seed] == sides[1][seed] for seed in both)


def test_a_wake_lies_on_the_water_and_widens_astern(staging, scene):
    boat = staging.studio.thing("patrol_boat", -600, 0.0, vx=12.0)
    pose = looking_at((SEA_X - 50, 80, 120), (SEA_X - 50, 0, 0))
    table = particle_table(scene(pose, things=[boat]).picture)
    x, y, z = table[:3, table[8] == list(ParticleShape).index(ParticleShape.FROTH)]
    assert y.min() > 0 and y.max() < 0.2
    near, far = z[x > SEA_X - 40], z[x < SEA_X - 80]
    assert far.min() < 0 < far.max()
    assert far.std() > 1.2 * near.std()


def test_clouds_drift_with_the_air_and_leave_the_line_of_flight_clear(scene):
    ctx = replace(scene(OUT_TO_SEA, cloud=0.6), cull=False)
    moved = changed(ctx, air=ctx.picture.air._replace(drift_m=ctx.picture.air.drift_m + 900))
    before, later = (
        {tuple(c[1:3]): c[0] for c in clouds_in_sight(each)[0]} for each in (ctx, moved)
    )
    shifts = [later[key] - before[key] for key in before.keys() & later.keys()]
    assert len(shifts) > 50
    assert shifts == pytest.approx([900] * len(shifts), abs=0.01)
    clouds, _ = clouds_in_sight(ctx)
    assert (np.abs(clouds[:, 2]) > clouds[:, 3]).all()
    assert not len(clouds_in_sight(scene(OUT_TO_SEA, cloud=0.0))[0])


def test_of_many_fires_the_nearest_give_light(staging, scene):
    ctx = scene(AT_THE_SHELF, staging.event(Kind.CRASH, "viper", LAND_X, 31.0, ON_GROUND), 5.0)
    one = ctx.picture.particles
    many = type(one)(*(np.tile(field, 20) for field in one))
    many = many._replace(x=many.x + 480 * np.arange(20).repeat(len(one.x)))
    lights = fire_lights(ctx.view, SimpleNamespace(particles=many, light=ctx.picture.light))
    assert len(lights) == MAX_FIRES
    assert {0, 1, 2} <= set(np.rint((lights[:, 0] - LAND_X) / 480)) <= set(range(MAX_FIRES))


def test_a_fire_lights_the_ground_by_night(staging, scene, draw):
    crash = staging.event(Kind.CRASH, "viper", LAND_X, 31.0, ON_GROUND)
    burning = scene(AT_THE_SHELF, crash, 5.0, hour=23.0)
    gain = (draw(burning) - draw(scene(AT_THE_SHELF, hour=23.0)))[54:74, 52:58].mean((0, 1))
    assert gain[0] > 15 and gain[0] > 2 * gain[2]


def test_every_explosion_shows_and_no_two_look_alike(staging, scene, draw):
    x, y = PLACES[IN_AIR][:2]
    pose = looking_at((x - 70, y - 25, 0), (x, y, 0))  # From behind, where a flat one would vanish.
    empty = draw(scene(pose))
    frames = [draw(scene(pose, each, 0.15)) for _, each, _ in explosions_on(staging, IN_AIR)]
    assert all(np.abs(frame - empty).max() > 10 for frame in frames)
    assert len({frame.tobytes() for frame in frames}) == len(frames)


def test_the_order_of_the_particles_does_not_show(staging, scene, draw):
    blast = staging.event(Kind.KILL, "patrol_boat", SEA_X, 0.0, ON_WATER)
    ctx = scene(looking_at((SEA_X - 80, 30, 80), (SEA_X, 25, 0)), blast, 0.8)
    particles = ctx.picture.particles
    backwards = changed(ctx, particles=type(particles)(*(each[..., ::-1] for each in particles)))
    assert np.abs(draw(ctx) - draw(backwards)).max() <= 6


@pytest.mark.parametrize("hour", [8.0, 23.0])
def test_the_sun_or_moon_stands_where_the_light_comes_from(scene, draw, hour):
    target = OUT_TO_SEA.eye + sun_direction(scene(OUT_TO_SEA, hour=hour).picture.light)
    pose = looking_at(OUT_TO_SEA.eye, tuple(target))
    assert draw(scene(pose, hour=hour, cloud=0.0))[63:65, 35:37].min() > 200
    assert draw(scene(pose, hour=hour, storm=1.0))[63:65, 35:37].max() < 200


def test_the_sky_does_not_jump_as_the_moon_takes_over(scene, draw):
    dusk, night = (scene(OUT_TO_SEA, hour=hour, cloud=0.5) for hour in (18.97, 18.976))
    assert dusk.picture.light.sun_up and not night.picture.light.sun_up
    assert np.abs(draw(dusk) - draw(night)).max() <= 4


@pytest.mark.parametrize("kind", ["rain", "snow"])
def test_rain_and_snow_fall(scene, draw, kind):
    wet = scene(OUT_TO_SEA, **{kind: 1.0})
    dry = changed(wet, air=wet.picture.air._replace(**{kind: 0.0}))
    now, later = (
        draw(changed(wet, seconds=seconds)) - draw(changed(dry, seconds=seconds)) > 2
        for seconds in (5.0, 5.5)
    )
    assert now.mean() > 0.01
    assert (now & later).sum() < 0.6 * now.sum()


def test_lightning_shows_against_the_sky(scene, draw):
    ctx = scene(OUT_TO_SEA, Event(0, Kind.LIGHTNING, SEA_X - 400, 0.0), 0.03, storm=1.0)
    assert (draw(ctx) - draw(changed(ctx, bolts=[]))).max() > 40
