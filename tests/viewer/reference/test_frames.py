import pygame
import pytest

from tests.viewer.reference import screens, solid, world
from tests.viewer.reference.compare import IMAGES, difference
from tests.viewer.reference.frames import FRAMES
from viewer.flat.backdrop import clouds, open_sea, ridges, sky
from viewer.flat.effects import lines, weather
from viewer.flat.effects.particles import ParticlePainter
from viewer.flat.ground import sea, stones, terrain
from viewer.flat.sprites import airfields, figures, icons, scenery, supports
from viewer.gfx import compiled
from viewer.solid.air.clouds import CloudPainter
from viewer.solid.air.lines import LinePainter
from viewer.solid.air.particles import SolidParticlePainter
from viewer.solid.air.rain import RainPainter
from viewer.solid.air.sea import SeaPainter
from viewer.solid.air.sky import SkyPainter
from viewer.solid.land.painter import LandPainter
from viewer.solid.models.painter import ModelPainter
from viewer.ui.widgets import Toggle

# Each painter, and a frame that shows its work.
PAINTERS = {
    sky.draw_sky: "temperate",
    sky._draw_stars: "night",
    sky._draw_halo: "tropical",
    sky._draw_disc: "night",
    open_sea._draw_waves: "tropical",
    open_sea._draw_glints: "tropical",
    clouds.draw_clouds: "temperate",
    ridges.draw_ridges: "desert",
    terrain.draw_terrain: "temperate",
    terrain._draw_cover: "temperate",
    stones.scatter_stones: "structures",
    sea.draw_sea: "tropical",
    supports._draw_bridge: "structures",
    supports._draw_footing: "structures",
    figures._draw_tether: "structures",
    airfields.draw_runway: "structures",
    scenery.draw_scenery: "temperate",
    figures.draw_figures: "temperate",
    figures.draw_aircraft: "temperate",
    figures.draw_lights: "night",
    weather._draw_falling: "rain",
    weather._draw_fog: "fog",
    sky.apply_ambient_light: "night",
    airfields.draw_deck: "carrier-launch",
    ParticlePainter.draw_lit: "explosions",
    ParticlePainter.draw_shining: "explosions",
    ParticlePainter._draw_streaks: "explosions",
    ParticlePainter._draw_rings: "trails",
    terrain._draw_scorching: "craters",
    lines.draw_lightning: "lightning",
    lines.draw_ribbons: "trails",
    figures._draw_tracers: "trails",
    icons.draw_icon: "icons",
    LandPainter.draw: "solid-craters",
    ModelPainter.draw: "solid-launch",
    ModelPainter._draw_shadows: "solid-launch",
    ModelPainter.draw_over_sea: "solid-launch",
    SkyPainter.draw: "solid-launch",
    CloudPainter.draw: "solid-launch",
    SeaPainter.draw: "solid-launch",
    SolidParticlePainter.draw: "solid-explosions",
    LinePainter.draw: "solid-lightning",
    RainPainter.draw: "solid-snow",
}


@pytest.fixture(autouse=True)
def python_brushes(monkeypatch):
    """Every machine has these, so the reference images are drawn with them."""
    monkeypatch.setattr(compiled, "brushes", None)


@pytest.fixture
def draw(request):
    def draw(name):
        if name in solid.FRAMES:
            request.getfixturevalue("opengl")
        return FRAMES[name]()

    return draw


@pytest.mark.parametrize("name", FRAMES)
def test_a_frame_matches_its_reference_image(name, draw):
    assert not difference(name, draw(name)), "`make frames` draws it for review"


def test_every_reference_image_has_a_frame():
    assert {path.stem for path in IMAGES.iterdir()} == set(FRAMES)


@pytest.mark.parametrize("painter", PAINTERS, ids=lambda painter: painter.__qualname__)
def test_a_frame_fails_without_any_one_painter(painter, draw, monkeypatch):
    # Its code is swapped, and not its name, since other modules have imported it.
    monkeypatch.setattr(painter, "__code__", (lambda *args, **options: None).__code__)
    assert difference(PAINTERS[painter], draw(PAINTERS[painter]))


@pytest.mark.parametrize("name", ["temperate", "explosions"])
def test_the_tolerance_covers_another_scaler(name):
    backend, textures = (
        pygame.transform.get_smoothscale_backend(),
        world.staging().renderer.textures,
    )
    textures.clear()
    pygame.transform.set_smoothscale_backend("GENERIC")
    try:
        assert not difference(name, FRAMES[name]())
    finally:
        pygame.transform.set_smoothscale_backend(backend)
        textures.clear()


def test_the_compiled_brushes_draw_the_same_world(compiled_brushes, monkeypatch):
    """They place a scaled sprite exactly, and not within half a pixel, hence the larger blocks."""
    monkeypatch.setattr(compiled, "brushes", compiled_brushes)
    textures = world.staging().renderer.textures
    textures.clear()
    try:
        for name in ("tropical", "explosions", "craters", "trails", "night", "lightning"):
            assert not difference(name, FRAMES[name](), side=12), name
    finally:
        textures.clear()


def test_a_screen_fails_without_one_of_its_widgets(monkeypatch):
    monkeypatch.setattr(Toggle, "draw", lambda *_: None)
    assert difference("screen-lobby", screens.frames_of.__wrapped__(screens.lobby)["lobby"])
