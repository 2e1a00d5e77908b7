"""The theatre's camera: which operator has it, and how it passes from one to another.

It runs on the window's clock rather than the game's, so it moves while the replay is paused.
"""

from enum import Enum
from math import exp, log

from flight.files.cut import CLOSEST_ZOOM, WIDEST_ZOOM, CameraKey, Cut
from flight.session.moment import Moment
from flight.session.playback import Playback
from viewer.camera.director import LOOKAHEAD_TICKS, Director
from viewer.camera.follow import Follow
from viewer.camera.framing import Operator, blend, smoothstep
from viewer.camera.free import panned, zoomed
from viewer.camera.keyed import Keyed
from viewer.camera.overview import Overview
from viewer.camera.view import Camera, View

_HANDOVER_S = 0.45
_ZOOM_LAG_S = 0.07
_WIDEST_FOLLOW_ZOOM = 0.2


class Mode(Enum):
    DIRECTOR = "Director"
    FOLLOW = "Follow"
    OVERVIEW = "Overview"
    FREE = "Free"
    CUT = "Cut"


class Rig:
    def __init__(self, playback: Playback, cut: Cut, seat: int = 0) -> None:
        self.mode = Mode.CUT if cut.keys else Mode.DIRECTOR
        self.cut = cut
        self.seat = seat
        self.thing: int | None = None  # What FOLLOW is on, if not the seat's jet.
        self.director = Director(playback, seat)
        self.view = View(Camera(0.0, 0.0), 1920, 1080)  # As last aimed.
        self._aimed = self._blind = False
        self._playback = playback
        self._map_m = playback.setup.terrain.length_m
        self._free = self.view.camera
        self._follow_zoom: float | None = None
        self._handed_from = self.view.camera
        self._handover_left_s = 0.0
        self._zoom_to_come = 0.0  # A logarithm.
        self._pivot_px = 0.0, 0.0

    @property
    def moving(self) -> bool:
        return self._handover_left_s > 0 or self._zoom_to_come != 0

    def aim(self, moment: Moment, width: int, height: int) -> Camera:
        camera = self.camera_at(moment, width / height)
        if self._handover_left_s > 0:
            share = smoothstep(self._handover_left_s, _HANDOVER_S, 0.0)
            camera = blend(self._handed_from, camera, float(share))
        self.view, self._aimed = View(camera, width, height), True
        return camera

    def camera_at(self, moment: Moment, aspect: float) -> Camera:
        return self._free if self.mode is Mode.FREE else self._operator().at(moment, aspect)

    def preview(self, moment: Moment, aspect: float) -> Camera:
        """For a small picture of another time, at which a hand-set camera would show nothing."""
        own = self.mode in (Mode.CUT, Mode.OVERVIEW) or self._blind
        return self.camera_at(moment, aspect) if own else self.director.at(moment, aspect)

    def pace(self, time: float) -> float:
        if self.mode is Mode.CUT:
            return self.cut.speed_at(time)
        return self.director.pace(time) if self.mode is Mode.DIRECTOR and not self._blind else 1.0

    def switch(self, mode: Mode) -> None:
        self.mode, self._free, self._zoom_to_come = mode, self.view.camera, 0.0
        self._handed_from = self.view.camera
        self._handover_left_s = _HANDOVER_S if self._aimed and mode is not Mode.FREE else 0.0

    def follow(self, thing: int | None) -> None:
        self.thing, self._follow_zoom = thing, None
        self.switch(Mode.FOLLOW)

    def take_seat(self, seat: int) -> None:
        if seat != self.seat:
            self.seat, self.director = seat, Director(self._playback, seat)

    def take_cut(self, cut: Cut) -> None:
        self.cut = cut
        if self.mode is Mode.CUT and not cut.keys:
            self.switch(Mode.DIRECTOR)

    def mind_edge(self, ticks_ahead: float) -> None:
        """Near the edge of a growing file the director gives way to the follow camera.

        It takes more of a lead to get it back, since such a file grows in lumps.
        """
        blind = ticks_ahead < LOOKAHEAD_TICKS * (1.25 if self._blind else 1.0)
        if blind != self._blind and self.mode in (Mode.DIRECTOR, Mode.CUT):
            self.switch(self.mode)
        self._blind = blind

    def place(self, camera: Camera) -> None:
        self.mode, self._free, self._handover_left_s = Mode.FREE, camera, 0.0
        self.view = View(camera, self.view.width, self.view.height)

    def pan(self, right_px: float, down_px: float) -> None:
        self.place(panned(self.view, right_px, down_px, self._map_m))

    def zoom(self, factor: float, pivot_px: tuple[float, float]) -> None:
        """While following, this keeps to the thing. Any other camera is set free."""
        self._zoom_to_come += log(factor)
        self._pivot_px = pivot_px

    def update(self, elapsed_s: float) -> None:
        self._handover_left_s = max(0.0, self._handover_left_s - elapsed_s)
        if not self._zoom_to_come:
            return
        last_of_it = abs(self._zoom_to_come) < 0.004
        step = self._zoom_to_come * (1.0 if last_of_it else 1.0 - exp(-elapsed_s / _ZOOM_LAG_S))
        self._zoom_to_come -= step
        if self.mode is Mode.FOLLOW:
            zoom = (self._follow_zoom or self.view.camera.zoom) * exp(step)
            self._follow_zoom = min(max(zoom, _WIDEST_FOLLOW_ZOOM), CLOSEST_ZOOM)
        else:
            self.place(zoomed(self.view, exp(step), self._pivot_px, self._map_m))

    def key(self, moment: Moment, tick: int, speed: float) -> CameraKey:
        """A camera key that gives the present picture."""
        camera = self.camera_at(moment, self.view.width / self.view.height)
        zoom = max(float(f"{camera.zoom:.4g}"), WIDEST_ZOOM)
        if self.mode is Mode.DIRECTOR:
            return CameraKey(tick, speed=speed)
        if self.mode is Mode.FOLLOW:
            thing = self.thing or moment.scene.seats[self.seat].jet
            return CameraKey(tick, follow=thing, zoom=zoom, speed=speed)
        return CameraKey(tick, (round(camera.x, 1), round(camera.y, 1)), zoom=zoom, speed=speed)

    def _operator(self) -> Operator:
        director = Follow(self.seat) if self._blind else self.director
        match self.mode:
            case Mode.FOLLOW:
                return Follow(self.seat, self.thing, self._follow_zoom)
            case Mode.OVERVIEW:
                return Overview()
            case Mode.CUT if self.cut.keys:
                return Keyed(self.cut, director, self.seat)
        return director
