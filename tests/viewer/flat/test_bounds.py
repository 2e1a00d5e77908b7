"""Whatever a catalogue or a mission may legally hold is drawn in bounded memory."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pygame
import pytest

from flight.session.history import History
from sim.events import ON_GROUND, Kind
from tools.bench.gallery._coast import CoastScene
from tools.bench.gallery._studio import LAND_Y, MIDDLE_X
from viewer.camera.view import Camera

HEADROOM_BYTES = 500 << 20
SIZE = (640, 360)


def draw(staging, moment, zooms):
    for zoom in zooms:
        staging.renderer.draw(pygame.Surface(SIZE, 0, 32), moment, Camera(MIDDLE_X, LAND_Y, zoom))


def resized(staging, name, length_m, height_m, **fields):
    thing = staging.studio.thing(name, **fields)
    thing.model.length_m, thing.model.height_m = length_m, height_m
    return thing


def blasts(staging, count, blast_m):
    moment, history = staging.studio.moment([]), History()
    event = staging.event(Kind.BLAST, "bomb_500", MIDDLE_X, LAND_Y, ON_GROUND)
    moment.scene.setup.catalogue.models[event.model].blast_m = blast_m
    history.ticks = event.tick = moment.scene.tick - 15
    history.append([event] * count)
    return replace(moment, history=history)


def huge_cannon_rounds(staging):
    rounds = [resized(staging, "cannon_20", 1000.0, 200.0, angle=n / 5) for n in range(12)]
    draw(staging, staging.studio.moment(rounds), [20.0])


def huge_things_from_close_by(staging):
    names = ("scrap", "aerostat", "gas_sphere", "flare")
    draw(
        staging, staging.studio.moment([resized(staging, n, 1000.0, 200.0) for n in names]), [40.0]
    )


def thousands_of_huge_blasts(staging):
    draw(staging, blasts(staging, 40_000, 300.0), [3.0, 40.0])


CASES = (huge_cannon_rounds, huge_things_from_close_by, thousands_of_huge_blasts)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a limit on memory")
@pytest.mark.parametrize("case", [case.__name__ for case in CASES])
def test_an_extreme_scene_is_drawn_in_bounded_memory(case):
    root = str(Path(__file__).parents[3])
    program = (
        f"import sys; sys.path.append({root!r})\n"
        "from tests.viewer.flat import test_bounds as test\n"
        f"test.run_capped(test.{case})"
    )
    result = subprocess.run([sys.executable, "-P", "-c", program], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


def run_capped(case):
    import resource

    staging = CoastScene()
    used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + HEADROOM_BYTES, used + HEADROOM_BYTES))
    case(staging)
