"""A frame depends on the recording, the time and the camera, and on nothing else."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest

from flight.autopilot import Autopilot
from flight.missions.mission import load_mission
from flight.session.live import Flight
from sim.events import Kind
from tests.support.flights import playback_of
from viewer.camera.view import Camera
from viewer.flat.renderer import Renderer
from viewer.picture.detail import DETAILS

TICKS = 1500
TIMES = (1100.0, 1250.5, 1400.25)
STORMY_NIGHT = {"hour": 19.2, "rain": 0.6, "snow": 0.3, "storm": 0.6, "wind_mps": 9.0}

NEW_PROCESS = """
import sys
from pathlib import Path
from tests.viewer.flat.test_purity import TIMES, Renderer, fingerprints, playback_of
print(*fingerprints(Renderer(), playback_of(Path(sys.argv[1])).moment(TIMES[-1])))
"""


def fingerprints(renderer, moment):
    """Of the latest explosion, from close by and from afar."""
    blast = moment.recent_events(TICKS, Kind.KILL, Kind.CRASH)[-1]
    prints = []
    for zoom in (9.0, 2.0, 0.3):
        surface = pygame.Surface((480, 270), 0, 32)
        renderer.draw(surface, moment, Camera(float(blast["x"]), float(blast["y"]), zoom))
        prints.append(hashlib.sha256(pygame.image.tobytes(surface, "RGB")).hexdigest())
    return prints


def fly(path, watch):
    pilot = Autopilot(0)
    with Flight(load_mission("battle"), 1, path, weather=STORMY_NIGHT) as flight:
        while flight.tick < TICKS:
            flight.step([pilot.command(flight.scene())])
            watch(flight)
    return flight


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A flight that was drawn as it was flown, by cameras of all sorts."""
    path, renderer, prints = tmp_path_factory.mktemp("purity") / "battle.a22", Renderer(), {}

    def watch(flight):
        for time in TIMES:
            if flight.tick - 1 < time <= flight.tick:
                prints[time] = fingerprints(renderer, flight.moment(time))
        if flight.tick % 70 == 0:
            surface, camera = (
                pygame.Surface((200, 300), 0, 32),
                Camera(5000, 200, flight.tick / 200),
            )
            renderer.draw(
                surface, flight.moment(flight.tick), camera, detail=DETAILS[flight.tick % 3]
            )

    flight = fly(path, watch)
    return SimpleNamespace(
        path=path, prints=prints, digests=flight.game.digests(), playback=playback_of(path)
    )


def test_the_frames_differ_from_each_other(played):
    assert len({each for prints in played.prints.values() for each in prints}) == 3 * len(TIMES)


def test_seeking_back_gives_the_frame_that_playing_gave(played):
    renderer = Renderer()
    fingerprints(renderer, played.playback.moment(TICKS))
    for time in reversed(TIMES):
        assert fingerprints(renderer, played.playback.moment(time)) == played.prints[time]


@pytest.mark.parametrize("budget_bytes", [1_500_000, 8_000_000])
def test_the_size_of_the_cache_changes_nothing(played, budget_bytes):
    renderer = Renderer(budget_bytes)
    assert fingerprints(renderer, played.playback.moment(TIMES[1])) == played.prints[TIMES[1]]
    assert 0.7 * budget_bytes < renderer.textures.used_bytes <= budget_bytes


def test_warming_the_cache_makes_the_textures_of_a_later_frame():
    with Flight(load_mission("carrier-lesson"), 1, None) as flight:
        moment = flight.moment(0)
    hulk = next(thing for thing in moment.scene.things if thing.name == "hulk")
    cold, warm, made = Renderer(), Renderer(), []
    list(warm.warm_cache(moment, (160, 90)))
    for renderer in (cold, warm):
        before = renderer.textures.used_bytes
        renderer.draw(pygame.Surface((160, 90), 0, 32), moment, Camera(hulk.x - 90, 100))
        made.append(renderer.textures.used_bytes - before)
    assert made[1] < made[0] / 20


def test_a_new_process_draws_the_same_frame(played):
    # The checkout goes last on the path, so that the child runs the same engine as this process.
    root = Path(__file__).parents[3]
    program = f"import sys; sys.path.append({str(root)!r})\n{NEW_PROCESS}"
    environment = os.environ | {"PYTHONHASHSEED": "77"}
    command = [sys.executable, "-P", "-c", program, str(played.path)]
    output = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    assert output.stdout.split() == played.prints[TIMES[-1]]


def test_drawing_changes_no_digest(played):
    assert fly(None, lambda flight: None).game.digests() == played.digests
