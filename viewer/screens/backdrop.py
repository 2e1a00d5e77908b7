"""What shows behind a menu: one still moment, or a flight that plays on."""

from math import ceil

from pygame import Surface

from flight.autopilot import Autopilot
from flight.missions.mission import fresh_seed, load_mission
from flight.session.moment import Moment
from flight.session.playback import Playback
from sim.units import TICK_RATE
from viewer.camera.follow import FollowCamera
from viewer.camera.framing import extent
from viewer.camera.view import Camera
from viewer.gfx.canvas import Canvas
from viewer.screens.app import App
from viewer.screens.flight_options import FlightOptions
from viewer.screens.navigator import Backdrop

_DEMO_MISSION = "battle"
_DEMO_TICKS = 120 * TICK_RATE
_DEMO_ZOOM = 3.0
_LEAD_KEPT = 0.4  # The share kept of the follow camera's look-ahead.
_OFFSET = 0.25  # How far right of the middle the jet is, clear of the menu, in picture widths.


class StillFrame(Backdrop):
    """Drawn once for each size of the window."""

    def __init__(self, app: App, moment: Moment, seat: int = 0, offset: float = _OFFSET) -> None:
        self._app, self._moment = app, moment
        self._follow, self._offset = FollowCamera(seat), offset
        self._picture: Surface | None = None

    def draw(self, canvas: Canvas) -> None:
        if self._picture is None or self._picture.size != canvas.surface.size:
            camera = _camera(canvas, self._moment, self._follow, self._offset)
            self._app.draw_world(canvas, self._moment, camera)
            self._picture = canvas.surface.copy()
        canvas.surface.blit(self._picture)


class DemoBattle(Backdrop):
    """A flight by the autopilot, recorded in memory as it is first shown and then replayed."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._flight = FlightOptions(load_mission(_DEMO_MISSION), fresh_seed()).flight(None)
        self._autopilot = Autopilot(0)
        self._replay: Playback | None = None
        self._time = 0.0

    def animating(self) -> bool:
        return True

    def update(self, elapsed_s: float) -> None:
        flight = self._flight
        self._time += elapsed_s * TICK_RATE
        while flight.tick < min(ceil(self._time), _DEMO_TICKS):
            flight.step([self._autopilot.command(flight.scene())])
        if self._time >= _DEMO_TICKS:
            self._time = 0.0
            self._replay = self._replay or Playback(flight.recorder.recording)

    def draw(self, canvas: Canvas) -> None:
        moment = (self._replay or self._flight).moment(self._time)
        camera = _camera(canvas, moment, FollowCamera(zoom=_DEMO_ZOOM), _OFFSET)
        self._app.draw_world(canvas, moment, camera)


def _camera(canvas: Canvas, moment: Moment, follow: FollowCamera, offset: float) -> Camera:
    aspect = canvas.rect.width / canvas.rect.height
    camera, jet = follow.at(moment, aspect), moment.scene.jet(follow.seat)
    x = moment.pose(jet)[0] if jet else camera.x
    lead_m = (camera.x - x) * _LEAD_KEPT
    return Camera(x + lead_m - offset * extent(camera.zoom, aspect)[0], camera.y, camera.zoom)
