import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pygame
import pytest
from pygame import Surface

from flight.session.playback import Playback
from replay import open_recording
from sim.events import Kind
from tests.support.solid import warm_solid_renderer
from tests.support.xvfb import desktop
from viewer.camera.perspective import looking_at
from viewer.solid import open_renderer

SIZE = 192, 108

linux_only = pytest.mark.skipif(
    sys.platform != "linux", reason="only Linux has a choice of back end"
)


def pixels(renderer, moment, pose, surface=None, **options):
    surface = surface or Surface(SIZE, 0, 32)
    renderer.draw(surface, moment, pose, **options)
    return pygame.image.tobytes(surface, "RGB")


@pytest.fixture(scope="module")
def renderer(opengl):
    return warm_solid_renderer()


@pytest.fixture(scope="module")
def bombing(battle_master):
    """A playback, the tick of a crater on land, and a pose that looks at it."""
    playback = Playback(open_recording(battle_master))
    playback.index_to(playback.ticks)
    craters = playback.history.events(0, playback.ticks - 90, Kind.CRATER)
    crater = craters[craters["y"] > 0][-1]
    x, y = float(crater["x"]), float(crater["y"])
    return playback, int(crater["tick"]), looking_at((x - 30, y + 50, 90), (x, y, 0))


def test_a_frame_is_the_same_forwards_in_reverse_and_from_a_new_renderer(renderer, bombing):
    playback, tick, pose = bombing
    times = [0, tick, tick + 1, tick + 30.5, tick + 90]
    forwards = [pixels(renderer, playback.moment(time), pose) for time in times]
    assert len(set(forwards)) == len(times)
    assert [pixels(renderer, playback.moment(time), pose) for time in times[::-1]] == forwards[::-1]
    sought = Playback(playback.recording).moment(times[3])
    with ThreadPoolExecutor(1) as exporter:  # It has a context of its own.
        cold = exporter.submit(lambda: pixels(open_renderer(), sought, pose)).result()
    assert cold == forwards[3]
    assert pixels(renderer, sought, pose) == forwards[3]


@pytest.mark.parametrize(
    ("offset", "fov_deg"),
    [((-30, 50, 90), 40), ((-600, 90, 5), 70), ((5, 900, 40), 40), ((900, 200, -2500), 12)],
)
def test_culling_changes_no_pixel(renderer, bombing, offset, fov_deg):
    playback, tick, near = bombing
    x, y = near.eye[0] + 30, near.eye[1] - 50
    pose = looking_at((x + offset[0], y + offset[1], offset[2]), (x, y, 0), fov_deg)
    moment = playback.moment(tick + 30)
    assert pixels(renderer, moment, pose) == pixels(renderer, moment, pose, cull=False)


def test_any_surface_gets_the_same_colours(renderer, bombing):
    playback, tick, pose = bombing
    part = Surface((300, 200), 0, 32).subsurface((7, 9), SIZE)
    swapped = Surface(SIZE, 0, 32, (0xFF, 0xFF00, 0xFF0000, 0))
    frames = {pixels(renderer, playback.moment(tick), pose, each) for each in (None, part, swapped)}
    assert len(frames) == 1


def run(code, **environment):
    environment = {k: v for k, v in os.environ.items() if k != "DISPLAY"} | environment
    environment["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert done.stderr == ""
    return done.stdout


OPEN = """
from viewer.gfx.opengl import NoOpenGLError
from viewer.solid import open_renderer
try:
    open_renderer()
except NoOpenGLError as error:
    print(error)
"""


@linux_only
@pytest.mark.parametrize("missing", ["GLCONTEXT_LINUX_LIBEGL", "__EGL_VENDOR_LIBRARY_FILENAMES"])
def test_with_no_library_or_no_driver_the_error_names_what_to_install(missing):
    assert "apt install libegl1" in run(OPEN, **{missing: "/missing"})


def test_with_no_moderngl_the_viewer_still_loads_and_the_error_names_it():
    blocked = "import sys; sys.modules['moderngl'] = None\n"
    loads = "import viewer.launch, viewer.film.job, viewer.editor.screen\n"
    assert "pip install moderngl" in run(blocked + loads + OPEN)


BESIDE_A_WINDOW = """
import pygame
from viewer.gfx.opengl import RenderTarget, on_opengl_thread, opengl_context

def paint(surface, red):
    target = RenderTarget(opengl_context(), surface.size)
    target.framebuffer.clear(red / 255, 0, 0)
    target.copy_to(surface)

pygame.display.init()
window = pygame.Window(size=(64, 64))
for red in (50, 200):
    window.get_surface()
    window.flip()
    on_opengl_thread(lambda: paint(window.get_surface(), red))
    print(window.get_surface().get_at((9, 9)).r)
"""


@linux_only
@pytest.mark.parametrize("egl", [{}, {"GLCONTEXT_LINUX_LIBEGL": "/missing"}], ids=["egl", "glx"])
def test_it_draws_beside_a_window_that_itself_uses_opengl(opengl, egl, tmp_path):
    with desktop(tmp_path, (320, 200)) as screen:
        display = screen.environment["DISPLAY"]
        sdl = {"SDL_VIDEODRIVER": "x11", "SDL_FRAMEBUFFER_ACCELERATION": "opengl"}
        assert run(BESIDE_A_WINDOW, DISPLAY=display, **sdl, **egl).split() == ["50", "200"]
