"""The theatre's camera: its current mode, and the blend from one mode to the next.

It runs on the window's clock rather than the game's, so it moves while the replay is paused.
"""

from enum import Enum
from math import exp, log

from flight.files.cut import MAX_ZOOM, MIN_ZOOM, CameraKey, Cut
from flight.session.moment import Moment
from flight.session.playback import Playback
from viewer.camera.director import LOOKAHEAD_TICKS, Director
from viewer.camera.follow import FollowCamera
from viewer.camera.framing import CameraController, blend
from viewer.camera.free import panned, zoomed
from viewer.camera.keyed import KeyedCamera
from viewer.camera.overview import OverviewCamera
from viewer.camera.view import Camera, View
from viewer.gfx.maths import smoothstep

_HANDOVER_S = 0.45
_ZOOM_LAG_S = 0.07
_MIN_FOLLOW_ZOOM = 0.2


class CameraMode(Enum):
    DIRECTOR = "Director"
    FOLLOW = "Follow"
    OVERVIEW = "Overview"
    FREE = "Free"
    CUT = "Cut"


class CameraRig:
    def __init__(self, playback: Playback, cut: Cut, seat: int = 0) -> None:
        self.mode = CameraMode.CUT if cut.keys else CameraMode.DIRECTOR
        self.cut = cut
        self.seat = seat
        self.thing: int | None = None  # FOLLOW uses the seat's jet if this is None.
        self.director = Director(playback, seat)
        self.view = View(Camera(0.0, 0.0), 1920, 1080)  # `aim` updates this.
        self._aimed = self._no_lookahead = False
        self._playback = playback
        self._map_m = playback.setup.terrain.length_m
        self._free = self.view.camera
        self._follow_zoom: float | None = None
        self._handed_from = self.view.camera
        self._handover_left_s = 0.0
        self._pending_zoom = 0.0  # This is the logarithm of a zoom factor.
        self._pivot_px = 0.0, 0.0

    @property
    def moving(self) -> bool:
        return self._handover_left_s > 0 or self._pending_zoom != 0

    def aim(self, moment: Moment, width: int, height: int) -> Camera:
        camera = self.camera_at(moment, width / height)
        if self._handover_left_s > 0:
            share = smoothstep(self._handover_left_s, _HANDOVER_S, 0.0)
            camera = blend(self._handed_from, camera, float(share))
        self.view, self._aimed = View(camera, width, height), True
        return camera

    def camera_at(self, moment: Moment, aspect: float) -> Camera:
        return self._free if self.mode is CameraMode.FREE else self._controller().at(moment, aspect)

    def preview(self, moment: Moment, aspect: float) -> Camera:
        """Returns the camera for a thumbnail of another time, when a free camera would be lost."""
        own = self.mode in (CameraMode.CUT, CameraMode.OVERVIEW) or self._no_lookahead
        return self.camera_at(moment, aspect) if own else self.director.at(moment, aspect)

    def pace(self, time: float) -> float:
        if self.mode is CameraMode.CUT:
            return self.cut.speed_at(time)
        return (
            self.director.pace(time)
            if self.mode is CameraMode.DIRECTOR and not self._no_lookahead
            else 1.0
        )

    def switch(self, mode: CameraMode) -> None:
        self.mode, self._free, self._pending_zoom = mode, self.view.camera, 0.0
        self._handed_from = self.view.camera
        self._handover_left_s = _HANDOVER_S if self._aimed and mode is not CameraMode.FREE else 0.0

    def follow(self, thing: int | None) -> None:
        self.thing, self._follow_zoom = thing, None
        self.switch(CameraMode.FOLLOW)

    def set_seat(self, seat: int) -> None:
        if seat != self.seat:
            self.seat, self.director = seat, Director(self._playback, seat)

    def set_cut(self, cut: Cut) -> None:
        self.cut = cut
        if self.mode is CameraMode.CUT and not cut.keys:
            self.switch(CameraMode.DIRECTOR)

    def set_lookahead(self, ticks_ahead: float) -> None:
        """Near the end of a growing file, the follow camera stands in for the director.

        Switching back needs a longer lead, because the file grows in bursts.
        """
        no_lookahead = ticks_ahead < LOOKAHEAD_TICKS * (1.25 if self._no_lookahead else 1.0)
        if no_lookahead != self._no_lookahead and self.mode in (
            CameraMode.DIRECTOR,
            CameraMode.CUT,
        ):
            self.switch(self.mode)
        self._no_lookahead = no_lookahead

    def place(self, camera: Camera) -> None:
        self.mode, self._free, self._handover_left_s = CameraMode.FREE, camera, 0.0
        self.view = View(camera, self.view.width, self.view.height)

    def pan(self, right_px: float, down_px: float) -> None:
        self.place(panned(self.view, right_px, down_px, self._map_m))

    def zoom(self, factor: float, pivot_px: tuple[float, float]) -> None:
        """The follow camera keeps its subject. Any other mode changes to the free camera."""
        self._pending_zoom += log(factor)
        self._pivot_px = pivot_px

    def update(self, elapsed_s: float) -> None:
        self._handover_left_s = max(0.0, self._handover_left_s - elapsed_s)
        if not self._pending_zoom:
            return
        last_of_it = abs(self._pending_zoom) < 0.004
        step = self._pending_zoom * (1.0 if last_of_it else 1.0 - exp(-elapsed_s / _ZOOM_LAG_S))
        self._pending_zoom -= step
        if self.mode is CameraMode.FOLLOW:
            zoom = (self._follow_zoom or self.view.camera.zoom) * exp(step)
            self._follow_zoom = min(max(zoom, _MIN_FOLLOW_ZOOM), MAX_ZOOM)
        else:
            self.place(zoomed(self.view, exp(step), self._pivot_px, self._map_m))

    def key(self, moment: Moment, tick: int, speed: float) -> CameraKey:
        """Returns a camera key that reproduces the current picture."""
        camera = self.camera_at(moment, self.view.width / self.view.height)
        zoom = max(float(f"{camera.zoom:.4g}"), MIN_ZOOM)
        if self.mode is CameraMode.DIRECTOR:
            return CameraKey(tick, speed=speed)
        if self.mode is CameraMode.FOLLOW:
            thing = self.thing or moment.scene.seats[self.seat].jet
            return CameraKey(tick, follow=thing, zoom=zoom, speed=speed)
        return CameraKey(tick, (round(camera.x, 1), round(camera.y, 1)), zoom=zoom, speed=speed)

    def _controller(self) -> CameraController:
        director = FollowCamera(self.seat) if self._no_lookahead else self.director
        match self.mode:
            case CameraMode.FOLLOW:
                return FollowCamera(self.seat, self.thing, self._follow_zoom)
            case CameraMode.OVERVIEW:
                return OverviewCamera()
            case CameraMode.CUT if self.cut.keys:
                return KeyedCamera(self.cut, director, self.seat)
        return director
