"""The reference frames of the world. Golden recordings never change, so most come from those."""

from functools import cache, partial
from pathlib import Path

from pygame import Surface

from sim.units import RED
from tests.support.flights import playback_of
from tools.bench.gallery._coast import SHORE_X, CoastScene
from tools.bench.gallery._studio import MIDDLE_X
from viewer.camera.view import Camera
from viewer.gfx.canvas import Canvas, DrawCache
from viewer.hud import Hud
from viewer.hud.overlays.ghost import Ghost
from viewer.hud.overlays.layout import Overlay, Overlays

GOLDEN = Path(__file__).parents[3] / "recordings" / "golden"
SIZE, LARGE = (384, 216), (640, 360)

staging = cache(CoastScene)


@cache
def playback(name):
    return playback_of(GOLDEN / f"{name}-r1.a22")


def drawn(moment, camera, size=SIZE):
    surface = Surface(size, 0, 32)
    return surface, staging().renderer.draw(surface, moment, camera)


def coast(climate, size=SIZE, x=SHORE_X + 90, y=110, zoom=2.6, **weather):
    return drawn(staging().landscape(climate, **weather), Camera(x, y, zoom), size)[0]


def replayed(name, time, x, y, zoom):
    return drawn(playback(name).moment(time), Camera(x, y, zoom))[0]


def structures():
    """A bridge over a gully, a house on its brink, a balloon and a cratered runway."""
    studio = staging().studio
    things = [
        studio.thing("truss_bridge", -100),
        studio.thing("house", -178, 48.0, RED),
        studio.thing("barrage_balloon", 20, 130.0, RED),
        studio.thing("airstrip", 270),
    ]
    moment = studio.moment(things, lambda x: 40 - 50 * (-170 < x < -30) - 6 * (abs(x - 60) < 9))
    return drawn(moment, Camera(MIDDLE_X - 40, 60, 5.5), LARGE)[0]


def following(name, time):
    moment = playback(name).moment(time)
    jet = moment.scene.jet(0)
    return moment, jet, *drawn(moment, Camera(jet.x + 80 * jet.facing, jet.y - 40), LARGE)


def hud(name, time):
    moment, _, surface, view = following(name, time)
    Hud(staging().renderer).draw(surface, view, moment, 0)
    return surface


def overlays(name, time):
    moment, jet, surface, view = following(name, time)
    canvas, overlays = Canvas(surface, view.unit, DrawCache()), Overlays()
    overlays.shown = set(Overlay) - {Overlay.HUD}
    Ghost(playback(name), staging().renderer.things).draw(canvas, view, time - 30)
    moment = playback(name).moment(time)
    overlays.draw_on_world(canvas, view, moment, 0)
    overlays.draw_panels(canvas, moment, 0, jet)
    overlays.draw_minimap(canvas, view, moment, 0, needed=True)
    return surface


FRAMES = {
    "temperate": partial(coast, "temperate"),
    "desert": partial(coast, "desert", hour=16.5, cloud=0.1),
    "arctic": partial(coast, "arctic", hour=6.3),
    "tropical": partial(coast, "tropical", LARGE, x=SHORE_X - 200, y=60, zoom=4.0, hour=8.0),
    "night": partial(coast, "temperate", LARGE, hour=23.0, cloud=0.1),
    "rain": partial(coast, "temperate", LARGE, rain=1.0, cloud=0.9, wind_mps=8.0),
    "snow": partial(coast, "arctic", snow=1.0, cloud=0.8),
    "fog": partial(coast, "temperate", fog=1.0),
    "structures": structures,
    "carrier-launch": partial(replayed, "first-strike", 130.5, 2190, 30, 9.0),
    "hud-attack": partial(hud, "first-strike", 1450.0),
    "explosions": partial(replayed, "first-strike", 1606.25, 5150, 90, 7.0),
    "craters": partial(replayed, "first-strike", 2100.0, 5150, 80, 12.0),
    "hud-landing": partial(hud, "first-strike", 5500.0),
    "carrier-trap": partial(replayed, "first-strike", 5728.5, 2520, 28, 16.0),
    "lightning": partial(replayed, "night-raid", 391.5, 2520, 130, 2.8),
    "forest-fire": partial(replayed, "night-raid", 600.0, 2480, 55, 12.0),
    "trails": partial(replayed, "battle", 905.5, 5040, 340, 4.5),
    "overlays": partial(overlays, "battle", 1240.0),
    "icons": partial(replayed, "battle", 1270.0, 5000, 300, 0.45),
}
