import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim.events import Kind
from sim.units import RED
from tests.support.scripted import Actor, Scripted
from viewer.camera.director import LOOKAHEAD_TICKS, Director
from viewer.camera.director.shots import Transition
from viewer.camera.perspective import PerspectiveView
from viewer.camera.solid.director import SolidDirector
from viewer.camera.view import View

WIDE, UPRIGHT = (1920, 1080), (1080, 1920)

HERO = Actor(
    1,
    "kestrel",
    lambda t: (min(t, 50) * 130 + 30 * max(0, min(t - 50, 2)), 400 - 7.6 * min(t, 50)),
    seat=0,
)
BOMB = Actor(
    2, "bomb_500", lambda t: (780 + 110 * (t - 6), 354.4 - 354.4 / 36 * (t - 6) ** 2), 6, 12
)
TANK = Actor(3, "battle_tank", lambda t: (1440, 0), ends_s=12, side=RED)
FOE = Actor(4, "viper", lambda t: (2660 + 10 * t + 100 * (t - 20), 300), ends_s=22, side=RED)
ALLY = Actor(5, "shrike", lambda t: (12000 - 100 * t, 300))
BOMBER = Actor(6, "condor", lambda t: (11000 - 80 * t, 330), ends_s=39, side=RED)
EVENTS = [
    BOMB.event(Kind.SHOT, 6, by=HERO),
    BOMB.event(Kind.BLAST, 12, by=HERO),
    TANK.event(Kind.KILL, 12, by=HERO, weapon="bomb_500"),
    FOE.event(Kind.KILL, 20, by=HERO, weapon="cannon_20"),
    BOMBER.event(Kind.KILL, 37, by=ALLY, weapon="cannon_20"),
    HERO.event(Kind.TRAP, 50),
]


def sortie():
    return Scripted(60, [HERO, BOMB, TANK, FOE, ALLY, BOMBER], EVENTS)


def sees(flight, director, seconds, *actors, size=WIDE):
    tick = round(seconds * 60)
    view = View(director.at(flight.moment(tick), size[0] / size[1]), *size)
    points = np.array([view.to_screen(*actor.at(tick)) for actor in actors])
    return (abs(points / size - 0.5) < 0.48).all()


@pytest.mark.parametrize("size", [WIDE, UPRIGHT])
@pytest.mark.parametrize(
    ("times", "actors"),
    [
        pytest.param(np.arange(6, 12, 0.25), [BOMB], id="rides the bomb down"),
        pytest.param([10.8, 12, 13], [TANK], id="is at the target first"),
        pytest.param([19.5, 20, 20.5], [HERO, FOE], id="frames attacker and target"),
        pytest.param([36.5, 37, 37.5], [BOMBER, ALLY], id="looks in on others"),
        pytest.param(np.arange(40, 60, 0.5), [HERO], id="holds on the trap"),
    ],
)
def test_what_matters_is_in_the_picture(times, actors, size):
    flight = sortie()
    director = Director(flight)
    assert [at for at in times if not sees(flight, director, at, *actors, size=size)] == []


def test_the_camera_is_smooth_but_for_its_cuts():
    flight = sortie()
    director = Director(flight)
    cuts = [shot.start for shot in director.shots(0, 3600) if shot.transition is Transition.CUT]
    cameras = [director.at(flight.moment(tick)) for tick in range(3600)]
    path = np.array([(each.x, each.y, 300 * np.log(each.zoom)) for each in cameras])
    jolts = np.flatnonzero(abs(np.diff(path, 2, axis=0)).max(axis=1) > 0.6)
    assert set(jolts.tolist()) == {tick - back for tick in cuts[1:] for back in (1, 2)}
    assert len(cuts) == 4


def test_the_picture_is_the_same_however_the_time_was_reached():
    whole, straight = sortie(), sortie()
    whole.index_to(whole.ticks)
    knowing, playing = Director(whole), Director(straight)
    for tick in range(0, 3600, 47):
        alone = sortie()
        expected = knowing.at(whole.moment(tick))
        assert playing.at(straight.moment(tick)) == expected
        if tick % 5 == 0:
            assert Director(alone).at(alone.moment(tick)) == expected
            assert alone.history.ticks <= tick + LOOKAHEAD_TICKS + 1


def test_a_growing_recording_ends_with_the_same_shots():
    growing = sortie()
    director = Director(growing)
    for growing.ticks in range(100, 3601, 100):
        director.at(growing.moment(growing.ticks))
    assert director.shots(0, 3600) == Director(sortie()).shots(0, 3600)


def test_the_pace_slows_for_a_kill_and_only_then():
    director = Director(sortie())
    assert [director.pace(seconds * 60) for seconds in (10, 12, 14, 37)] == pytest.approx(
        [1, 0.3, 1, 1]
    )


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(st.floats(0.1, 4), st.floats(-2500, 2500)), min_size=1, max_size=10))
def test_any_flurry_of_objective_kills_is_in_frame_with_no_short_shot(flurry):
    hero = Actor(1, "kestrel", lambda t: (150 * t, 250), seat=0)
    times = np.cumsum([gap for gap, _ in flurry]).tolist()
    victims = [
        Actor(2 + number, "light_flak", lambda t, x=150 * at + away: (x, 0), side=RED)
        for number, (at, (_, away)) in enumerate(zip(times, flurry, strict=True))
    ]
    kills = list(zip(victims, times, strict=True))
    events = [each.event(Kind.KILL, at, by=hero) for each, at in kills]
    flight = Scripted(45, [hero, *victims], events, goals=victims)
    director = Director(flight)
    starts = [
        shot.start for shot in director.shots(0, 2700) if shot.transition is not Transition.CONTINUE
    ]
    assert np.diff(starts).min() >= 1.5 * 60
    assert [at for victim, at in kills if not sees(flight, director, at, victim)] == []


def strafing(*times):
    hero = Actor(1, "kestrel", lambda t: (150 * t, 120), seat=0)
    guns = [
        Actor(2 + number, "light_flak", lambda t, x=150 * at + 340: (x, 0), side=RED)
        for number, at in enumerate(times)
    ]
    kills = [each.event(Kind.KILL, at, by=hero) for each, at in zip(guns, times, strict=True)]
    return Scripted(20, [hero, *guns], kills), guns


def test_upright_a_small_victim_of_the_gun_is_close_and_stays_in_the_picture():
    flight, guns = strafing(8, 10.4)
    director = Director(flight)
    for gun, at in zip(guns, (8, 10.4), strict=True):
        assert director.at(flight.moment(60 * at), 9 / 16).zoom > 7
        for since in (-0.3, 0, 0.4, 0.7):
            assert sees(flight, director, at + since, gun, size=UPRIGHT)


def test_upright_the_jet_stays_below_the_captions():
    hero = Actor(1, "kestrel", lambda t: (150 * t, 10 * t), seat=0)
    flight = Scripted(40, [hero])
    director = Director(flight)
    for tick in range(0, 2400, 30):
        view = View(director.at(flight.moment(tick), 9 / 16), *UPRIGHT)
        assert view.to_screen(*hero.at(tick))[1] > 0.24 * UPRIGHT[1]


def offsets_in_3d(weapon, victim, actor, times):
    """How far from the middle the actor is while the weapon flies, with 1 at the edge."""
    hero = Actor(1, "kestrel", lambda t: (150 * t, 200), seat=0)
    events = [
        weapon.event(Kind.SHOT, 6, by=hero),
        weapon.event(Kind.BLAST, 10, by=hero),
        victim.event(Kind.KILL, 10, by=hero, weapon=weapon.model),
    ]
    flight = Scripted(15, [hero, weapon, victim], events)
    director = SolidDirector(flight, Director(flight))
    for tick in (round(60 * at) for at in times):
        view = PerspectiveView(director.at(flight.moment(tick)), *WIDE)
        yield abs(2 * np.array(view.to_screen(*actor.at(tick))) / WIDE - 1).max()


def test_in_3d_the_camera_does_not_overtake_the_missile_that_it_rides():
    missile = Actor(2, "needle", lambda t: (900 + 350 * (t - 6), 200), 6, 10)
    victim = Actor(3, "viper", lambda t: (2300 - 150 * (t - 10), 200), ends_s=12, side=RED)
    assert max(offsets_in_3d(missile, victim, missile, np.arange(7, 9.9, 0.05))) < 1


def test_in_3d_the_camera_waits_for_a_torpedo_at_its_victim():
    torpedo = Actor(2, "torpedo", lambda t: (900 + 60 * (t - 6), -4), 6, 10)
    ship = Actor(3, "frigate", lambda t: (1190 - 5 * (t - 10), 0), side=RED)
    assert max(offsets_in_3d(torpedo, ship, ship, (6.5, 8, 9, 10))) < 0.3
