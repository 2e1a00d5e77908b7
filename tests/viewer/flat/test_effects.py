from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from flight.session.history import SAMPLE_TICKS, History
from sim.events import IN_AIR, ON_GROUND, ON_WATER, Event, Kind
from sim.setup.models import WEAPON_TYPES
from tools.bench.gallery._coast import LAND_X, SEA_X, after, coast
from tools.bench.gallery._studio import MIDDLE_X, TICK
from viewer.camera.view import Camera
from viewer.flat.effects.shapes import SHAPE_MAKERS, SIZE, VARIANTS
from viewer.picture.effects.kinds import ParticleShape

PLACES = {IN_AIR: (LAND_X, 300.0), ON_GROUND: (LAND_X, 31.0), ON_WATER: (SEA_X, 0.0)}
SMALL = (160, 120)


@pytest.fixture(scope="module")
def empty(staging):
    return staging.studio.moment([], coast)


@pytest.fixture(scope="module")
def added(photo, empty):
    """What a moment adds to the picture of the empty coast."""

    def difference(moment, camera, size=SMALL, **options):
        pictures = [photo(each, camera, size, shake=0.0, **options)[0] for each in (moment, empty)]
        return np.abs(np.subtract(*pictures)).max(axis=2)

    return difference


@pytest.mark.parametrize("surface", PLACES)
def test_each_projectile_has_its_own_explosion_which_clears(staging, empty, added, surface):
    x, y = PLACES[surface]
    weapons = {model.type: model for model in reversed(staging.studio.catalogue.models)}
    looks = []
    for type in WEAPON_TYPES:
        event = staging.event(Kind.BLAST, weapons[type].name, x, y, surface)
        camera = Camera(x, y, 300 / max(event.value, 4.5))  # All at one size on the screen.
        looks.append(
            np.array([added(after(empty, event, age_s), camera) > 12 for age_s in (0.1, 0.5)])
        )
        assert looks[-1].sum() > 20, type
        assert not added(after(empty, event, 8.5), camera).any(), type
    assert max((a & b).sum() / (a | b).sum() for a, b in combinations(looks, 2)) < 0.85


@pytest.mark.parametrize(
    ("kind", "model", "surface"),
    [
        (Kind.KILL, "viper", IN_AIR),
        (Kind.KILL, "frigate", ON_WATER),
        (Kind.CRASH, "viper", ON_GROUND),
        (Kind.CRASH, "viper", ON_WATER),
        (Kind.BURST, "fuel_tank", ON_GROUND),
        (Kind.SHOT, "naval_gun", IN_AIR),
        (Kind.TOUCHDOWN, "kestrel", IN_AIR),
        (Kind.BOUNCE, "rubble", ON_WATER),
        (Kind.IGNITE, "oak", ON_GROUND),
        (Kind.LIGHTNING, "oak", ON_GROUND),
    ],
)
def test_an_event_shows_once_it_has_happened_and_not_before(
    staging, empty, added, kind, model, surface
):
    event, camera = (
        staging.event(kind, model, *PLACES[surface], surface),
        Camera(*PLACES[surface], 30.0),
    )
    moment = after(empty, event, 0.25)
    assert added(moment, camera).max() > 25

    moment.history.truncate(0)
    moment.history.ticks = event.tick = TICK
    moment.history.append([event])
    assert not added(moment, camera).any()


def test_a_wreck_burns_for_a_while_and_its_smoke_leans_with_the_wind(staging, photo):
    kill, camera = staging.event(Kind.KILL, "battle_tank", LAND_X, 31.0), Camera(LAND_X, 70, 8.0)

    def smoke(age_s, wind_mps):
        calm = staging.studio.moment([], coast, 6000, wind_mps=wind_mps)
        pictures = [photo(moment, camera, SMALL)[0] for moment in (after(calm, kill, age_s), calm)]
        return np.abs(np.subtract(*pictures)).sum(axis=(0, 2))

    for wind_mps in (-12.0, 12.0):
        assert (np.average(np.arange(160), weights=smoke(15, wind_mps)) - 80) * np.sign(
            wind_mps
        ) > 5
    assert not smoke(45, 0.0).any()


@pytest.mark.parametrize(("model", "shows"), [("kestrel", True), ("barrage_balloon", False)])
def test_only_aircraft_pass_in_front_of_smoke(staging, empty, photo, model, shows):
    kill, camera = staging.event(Kind.KILL, "condor", MIDDLE_X, 300.0), Camera(MIDDLE_X, 320, 24.0)
    moments = empty, staging.studio.moment([staging.studio.thing(model, 0, 320)], coast)
    bare, seen = (photo(after(each, kill, 1.9), camera, SMALL)[0][57:63, 70:90] for each in moments)
    assert (np.abs(seen - bare).mean() > 30) == shows


@pytest.mark.parametrize(
    ("model", "power", "health", "y", "trails"),
    [
        ("needle", 1, 1, 300, True),
        ("needle", 0, 1, 300, False),
        ("viper", 0, 0.2, 300, True),
        ("viper", 0, 1, 300, False),
        ("viper", 0, 1, 900, True),
    ],
)
def test_motors_damage_and_height_leave_a_trail_behind(
    staging, empty, added, model, power, health, y, trails
):
    history, index = History(), staging.studio.catalogue.by_name[model].index
    history.ticks = TICK - 120
    for tick in range(TICK - 119, TICK + 121):  # The history runs on past the moment.
        sample = (tick, 5, index, 0, MIDDLE_X + 2.5 * (tick - TICK), y, 0, power, health)
        history.append([], [sample] if tick % SAMPLE_TICKS == 0 else [])
    trail = added(replace(empty, history=history), Camera(MIDDLE_X, y - 60, 6.0), (480, 270)).max(
        axis=0
    )
    assert (trail[80:200].min() > 5) == trails
    assert not trail[260:].any()


def test_a_near_blast_shakes_the_view_a_little_unless_that_is_turned_off(staging, empty, photo):
    moment = after(empty, staging.event(Kind.BLAST, "bomb_500", LAND_X, 31.0, ON_GROUND), 0.1)
    near, far = Camera(LAND_X, 80), Camera(LAND_X + 900, 80)
    shaken = photo(moment, near, SMALL)[1].camera
    assert 0 < np.hypot(shaken.x - near.x, shaken.y - near.y) * near.zoom < 10
    assert photo(moment, near, SMALL, shake=0.0)[1].camera == near
    assert photo(moment, far, SMALL)[1].camera == far


def test_lightning_lights_the_whole_sky_unless_flashes_are_turned_off(empty, added):
    moment, camera = after(empty, Event(0, Kind.LIGHTNING, LAND_X, 31.0), 0.03), Camera(LAND_X, 150)
    assert np.median(added(moment, camera)) > 10
    assert np.median(added(moment, camera, flashes=0.0)) == 0
    assert added(moment, camera, flashes=0.0).any()


@pytest.mark.parametrize("variant", range(VARIANTS))
def test_a_flame_is_a_soft_sheet_and_not_a_solid_outline(variant):
    opacity, _ = SHAPE_MAKERS[ParticleShape.TONGUE](variant)
    upper = opacity[: SIZE // 2]
    assert (upper > 0.1).mean() > 0.1 and not (upper > 0.95).any()
    assert not opacity[[0, -1]].any() and not opacity[:, [0, -1]].any()
