"""What the automatic cameras have in their frames, in both views and both shapes."""

from pathlib import Path

import pytest

from flight.files.cut import Cut
from sim.events import Kind
from sim.units import RED
from tests.support.cameras import choose_camera
from tests.support.flights import playback_of
from tests.support.scripted import Actor, Scripted
from tools.bench._framing import CameraFrame
from tools.bench.directing import SHAPES, rows_for
from viewer.camera.director import Director
from viewer.camera.follow import FollowCamera
from viewer.camera.perspective import ViewKind, orbiting
from viewer.camera.view import Camera, View

GOLDEN = Path(__file__).parents[3] / "recordings" / "golden"
HERO = Actor(1, "kestrel", lambda t: (1000 + 150 * t, 200), seat=0)

each_shape = pytest.mark.parametrize("size", SHAPES.values(), ids=SHAPES)
each_view = pytest.mark.parametrize("view", ViewKind)


@pytest.fixture(scope="module")
def beachhead():
    return playback_of(GOLDEN / "beachhead-r1.a22")


def frame_of(flight, tick, size, name="director", view=ViewKind.FLAT, follow=None):
    moment = flight.moment(tick)
    camera = choose_camera(name, flight, Cut(), follow=follow, view=view)
    return CameraFrame(moment, camera.at(moment, size[0] / size[1]), size)


def events_of(playback, *kinds):
    playback.index_to(playback.ticks)
    return playback.history.unpack(playback.history.events(0, playback.ticks, *kinds))


def test_the_directors_meet_their_targets_on_a_whole_mission():
    rows = rows_for([GOLDEN / "beachhead-r1.a22"], step_ticks=150)
    assert [(row.measure, row.median) for row in rows if row.missed] == []


def test_the_measures_notice_bad_frames(beachhead):
    moment, size = beachhead.moment(beachhead.ticks), SHAPES["wide"]
    ground = moment.scene.terrain.height(5900)
    assert CameraFrame(moment, Camera(5900, ground, 8), size).underground_share() > 0.4
    assert not CameraFrame(moment, Camera(5900, ground, 8), size).shows(6020, ground)
    assert CameraFrame(moment, Camera(5900, ground, 2), size).width_share(5900, ground, 26) < 0.08
    steep = CameraFrame(moment, orbiting((5900, ground, 0), 0.0, -0.6, 100), size)
    assert steep.underground_share() > 0.4 and not steep.has_horizon()


@each_view
@each_shape
def test_the_director_leaves_the_jet_for_an_objective_that_others_take(beachhead, view, size):
    (capture,) = events_of(beachhead, Kind.CAPTURE)
    frame = frame_of(beachhead, capture.tick + 1, size, view=view)
    assert frame.shows(capture.x, capture.y, edge=0.15)
    assert abs(frame.moment.scene.jet(0).x - capture.x) > 1000


@each_view
def test_a_missile_kill_is_large_in_an_upright_film(beachhead, view):
    models = beachhead.setup.catalogue.models
    kill = next(it for it in events_of(beachhead, Kind.KILL) if models[it.model].name == "mantis")
    for tick in (kill.tick - 12, kill.tick + 12):
        frame = frame_of(beachhead, tick, SHAPES["upright"], view=view)
        assert frame.shows(kill.x, kill.y)
        assert frame.width_share(kill.x, kill.y, models[kill.model].length_m) > 0.08


def test_an_objective_takes_the_shot_from_a_lesser_kill():
    truck = Actor(2, "light_flak", lambda t: (2500, 0), side=RED)
    tank = Actor(3, "battle_tank", lambda t: (6000, 0), side=RED)
    kills = [truck.event(Kind.KILL, 10, by=HERO), tank.event(Kind.KILL, 10.5, by=HERO)]

    def subject(goals):
        (shot,) = Director(Scripted(15, [HERO, truck, tank], kills, goals)).shots(600, 600)
        return shot.incidents[0].subject

    assert (subject([]), subject([tank])) == (truck.id, tank.id)


@each_shape
def test_a_replays_follow_camera_takes_in_a_hit_far_behind_the_jet(size):
    ship = Actor(2, "frigate", lambda t: (2100, 0), side=RED)
    flight = Scripted(15, [HERO, ship], [ship.event(Kind.KILL, 10, by=HERO)])
    frame, moment = frame_of(flight, 600, size, "follow"), flight.moment(600)
    assert frame.shows(*ship.at(600)) and frame.shows(*HERO.at(600))
    assert not CameraFrame(moment, FollowCamera().at(moment, size[0] / size[1]), size).shows(
        2100, 0
    )


@each_shape
def test_a_followed_thing_explodes_near_the_middle_though_its_wreck_flies_on(size):
    foe = Actor(2, "wasp", lambda t: (5000 - 120 * t, 100 + 60 * t), ends_s=13, side=RED)
    flight = Scripted(15, [HERO, foe], [foe.event(Kind.KILL, 10, by=HERO)])
    for tick in (600, 645):
        assert frame_of(flight, tick, size, "follow", follow=foe.id).shows(*foe.at(600), edge=0.35)


@each_view
@each_shape
def test_the_director_stays_for_the_second_of_two_quick_kills(view, size):
    first = Actor(2, "condor", lambda t: (2700, 260), ends_s=10, side=RED)
    second = Actor(3, "condor", lambda t: (3050, 300), ends_s=11.7, side=RED)
    kills = [foe.event(Kind.KILL, foe.ends_s, by=HERO) for foe in (first, second)]
    flight = Scripted(16, [HERO, first, second], kills, goals=[first, second])
    assert frame_of(flight, 600, size, view=view).shows(2700, 260)
    assert frame_of(flight, 800, size, view=view).shows(3050, 300, edge=0.25)


@each_shape
def test_a_bombed_runway_is_seen_from_close_and_low_in_the_frame(size):
    runway = Actor(2, "airstrip", lambda t: (2400, 0), side=RED)
    flight = Scripted(15, [HERO, runway], [runway.event(Kind.KILL, 10, by=HERO)], [runway])
    view = View(Director(flight).at(flight.moment(600), size[0] / size[1]), *size)
    assert view.to_screen(2400, 0)[1] > 0.7 * view.height and view.camera.zoom > 3


@each_view
@pytest.mark.parametrize("at_s", [10.0, 10 + 1 / 60])
def test_two_kills_on_one_tick_are_both_in_frame(view, at_s):
    tanks = [Actor(n, "battle_tank", lambda t, n=n: (2400 + 40 * n, 0), side=RED) for n in (2, 3)]
    flight = Scripted(15, [HERO, *tanks], [it.event(Kind.KILL, at_s, by=HERO) for it in tanks])
    frame = frame_of(flight, 601, SHAPES["upright"], view=view)
    assert frame.shows(2480, 0) and frame.shows(2520, 0)
