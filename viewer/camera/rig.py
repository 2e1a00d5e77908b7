"""The theatre's camera: its view and its mode, and the blend from one mode to the next.

It runs on the window's clock rather than the game's, so it moves while the replay is paused.
"""

from dataclasses import replace
from enum import Enum
from math import dist, exp, log

from flight.files.cut import KEY_CAMERAS, MAX_ZOOM, MIN_ZOOM, CameraKey, Cut
from flight.session.moment import Moment
from flight.session.playback import Playback
from viewer.camera.choice import FOLLOWING_CAMERAS, SOLID_CAMERAS, SeatCameras, camera_name
from viewer.camera.director import LOOKAHEAD_TICKS, Director
from viewer.camera.framing import blend
from viewer.camera.free import panned, zoomed
from viewer.camera.perspective import AnyCamera, CameraPose, ViewKind, as_flat, as_pose, view_of
from viewer.camera.solid.clearance import above_ground
from viewer.camera.solid.free import flown, orbited, turned
from viewer.camera.solid.keyed import key_pose, middle_of
from viewer.camera.solid.path import blend_poses
from viewer.camera.view import Camera, View
from viewer.gfx.maths import smoothstep

_HANDOVER_S = 0.45
_ZOOM_LAG_S = 0.07
_MIN_FOLLOW_ZOOM = 0.2
_ORBIT_PER_PX, _LOOK_PER_PX = 0.005, 0.0016  # Radians for a drag of one 1080p pixel.
_MIN_FLYING_MPS = 70.0  # The free camera flies faster the higher it is.


class CameraMode(Enum):
    DIRECTOR = "Director"
    FOLLOW = "Follow"
    OVERVIEW = "Overview"
    FREE = "Free"
    CUT = "Cut"
    CHASE = "Chase"
    COCKPIT = "Cockpit"
    FLYBY = "Fly-by"
    WEAPON = "Weapon"
    ORBIT = "Orbit"

    @property
    def camera(self) -> str:
        """Its name on the command line."""
        return self.name.lower()

    @property
    def solid(self) -> bool:
        """Whether only the 3D view has it."""
        return self.camera in SOLID_CAMERAS


_LOOKING_AHEAD = (CameraMode.DIRECTOR, CameraMode.FOLLOW, CameraMode.CUT)


class CameraRig:
    def __init__(self, playback: Playback, cut: Cut, seat: int = 0) -> None:
        self.mode = CameraMode.CUT if cut.keys else CameraMode.DIRECTOR
        self.kind = ViewKind.FLAT
        self.cut = cut
        self.seat = seat
        self.thing: int | None = None  # The modes that follow use the seat's jet if this is None.
        self.camera: AnyCamera = Camera(0.0, 0.0)  # `aim` updates this and `view`.
        self.view = view_of(self.camera, 1920, 1080)
        self._cameras = SeatCameras(playback, seat)
        self._moment: Moment | None = None  # The one last aimed at.
        self._playback = playback
        self._map_m = playback.setup.terrain.length_m
        self._free: AnyCamera = self.camera
        self._handed_from: AnyCamera = self.camera
        self._orbit: CameraPose | None = None  # From the subject. With None it turns by itself.
        self._solid_mode: CameraMode | None = None  # The one that the flat view interrupted.
        self._follow_zoom: float | None = None
        self._handover_left_s = 0.0
        self._pending_zoom = 0.0  # This is the logarithm of a zoom factor.
        self._pivot_px = 0.0, 0.0

    @property
    def director(self) -> Director:
        return self._cameras.director

    @property
    def moving(self) -> bool:
        return self._handover_left_s > 0 or self._pending_zoom != 0

    @property
    def by_hand(self) -> bool:
        """Whether the user has placed the camera, so that no name describes it."""
        if self.mode is CameraMode.FOLLOW:
            return self.kind is ViewKind.FLAT and self._follow_zoom is not None
        return self.mode is CameraMode.FREE or (self.mode is CameraMode.ORBIT and bool(self._orbit))

    def aim(self, moment: Moment, width: int, height: int) -> AnyCamera:
        camera = self.camera_at(moment, width / height)
        if self._handover_left_s > 0:
            share = float(smoothstep(self._handover_left_s, _HANDOVER_S, 0.0))
            if isinstance(camera, Camera):
                camera = blend(as_flat(self._handed_from), camera, share)
            else:
                camera = above_ground(
                    blend_poses(as_pose(self._handed_from), camera, share), moment
                )
        self.camera, self.view, self._moment = camera, view_of(camera, width, height), moment
        return camera

    def camera_at(self, moment: Moment, aspect: float) -> AnyCamera:
        if self.mode is CameraMode.FREE:
            flat = self.kind is ViewKind.FLAT
            return as_flat(self._free) if flat else above_ground(as_pose(self._free), moment)
        if self.mode is CameraMode.ORBIT and self._orbit:
            (x, y, _), (dx, dy, z) = self._middle(moment), self._orbit.eye
            return above_ground(replace(self._orbit, eye=(x + dx, y + dy, z)), moment)
        if self.mode is CameraMode.FOLLOW and self.kind is ViewKind.FLAT:
            return self._cameras.follow(self.thing, self._follow_zoom).at(moment, aspect)
        controller = self._cameras.named(self.mode.camera, self.kind, self.cut, self.followed)
        return controller.at(moment, aspect)

    @property
    def followed(self) -> int | None:
        return self.thing if self.mode.camera in FOLLOWING_CAMERAS else None

    def preview(self, moment: Moment, aspect: float) -> Camera:
        """Returns the camera for a thumbnail of another time. It is flat, which is quicker."""
        own = self.mode in (CameraMode.CUT, CameraMode.OVERVIEW)
        name = self.mode.camera if own else "director"
        return as_flat(self._cameras.named(name, ViewKind.FLAT, self.cut).at(moment, aspect))

    def pace(self, time: float) -> float:
        if self.mode is CameraMode.CUT:
            return self.cut.speed_at(time)
        directing = self.mode is CameraMode.DIRECTOR and self._cameras.lookahead
        return self.director.pace(time) if directing else 1.0

    def start_with(self, kind: ViewKind, camera: str | None) -> None:
        """Raises ReplayError for a camera that this view or this cut does not have."""
        self.kind, self.mode = kind, CameraMode[camera_name(camera, self.cut, None, kind).upper()]

    def switch(self, mode: CameraMode) -> None:
        """A mode that only the 3D view has must follow `set_view`."""
        self.mode, self._pending_zoom, self._solid_mode = mode, 0.0, None
        self._free = self._handed_from = self.camera
        self._handover_left_s = _HANDOVER_S if self._moment and mode is not CameraMode.FREE else 0.0

    def set_view(self, kind: ViewKind) -> None:
        """In the flat view the follow camera stands in for a 3D one, which resumes afterwards."""
        if kind is not self.kind:
            interrupted = self.mode if self.mode.solid else None
            self.switch(CameraMode.FOLLOW if interrupted else self._solid_mode or self.mode)
            self.kind, self._solid_mode = kind, interrupted

    def follow(self, thing: int | None) -> None:
        self.thing, self._follow_zoom = thing, None
        self.switch(CameraMode.FOLLOW)

    def pick(self, thing: int) -> None:
        """In 3D a camera that travels with its subject changes subject, and any other orbits."""
        if self.kind is ViewKind.FLAT:
            self.follow(thing)
            return
        self.thing = thing
        self.switch(self.mode if self.mode.solid else CameraMode.ORBIT)
        if self.mode is CameraMode.ORBIT and self._moment:
            pose, usual = (
                as_pose(self.camera),
                self._cameras.named("orbit", self.kind, Cut(), thing),
            )
            self._orbit = orbited(
                pose, 0, 0, pose.focus_m / as_pose(usual.at(self._moment)).focus_m
            )

    def start_orbit(self) -> None:
        """Circles the subject until the mouse takes over."""
        self._orbit = None
        self.switch(CameraMode.ORBIT)

    def set_seat(self, seat: int) -> None:
        if seat != self.seat:
            self.seat, self._cameras = seat, SeatCameras(self._playback, seat)

    def set_cut(self, cut: Cut) -> None:
        self.cut = cut
        if self.mode is CameraMode.CUT and not cut.keys:
            self.switch(CameraMode.DIRECTOR)

    def set_lookahead(self, ticks_ahead: float) -> None:
        """Near the end of a growing file, the follow camera stands in for the director.

        Switching back needs a longer lead, because the file grows in bursts.
        """
        had = self._cameras.lookahead
        self._cameras.lookahead = ticks_ahead >= LOOKAHEAD_TICKS * (1.0 if had else 1.25)
        if self._cameras.lookahead != had and self.mode in _LOOKING_AHEAD:
            self.switch(self.mode)

    def place(self, camera: AnyCamera) -> None:
        self.mode, self._handover_left_s, self._solid_mode = CameraMode.FREE, 0.0, None
        self.camera = self._free = camera if self.kind is ViewKind.FLAT else as_pose(camera)
        self.view = view_of(self.camera, self.view.width, self.view.height)

    def pan(self, right_px: float, down_px: float) -> None:
        """In 3D a drag turns the free camera, and with any other orbits the subject."""
        right, down = right_px / self.view.unit, down_px / self.view.unit
        if self.kind is ViewKind.FLAT:
            self.place(panned(self._flat_view(), right_px, down_px, self._map_m))
        elif self.mode is CameraMode.FREE:
            self.place(turned(as_pose(self.camera), right * _LOOK_PER_PX, -down * _LOOK_PER_PX))
        else:
            self._orbit_by(right * _ORBIT_PER_PX, -down * _ORBIT_PER_PX)

    def fly(self, right_s: float, up_s: float, ahead_s: float) -> bool:
        """Flies the free 3D camera for so long in each direction. False in the flat view."""
        if self.kind is ViewKind.FLAT or self._moment is None:
            return False
        pose = as_pose(self.camera)
        mps = max(pose.eye[1] - self._moment.scene.terrain.surface(pose.eye[0]), _MIN_FLYING_MPS)
        self.place(flown(pose, right_s * mps, up_s * mps, ahead_s * mps, self._map_m))
        return True

    def zoom(self, factor: float, pivot_px: tuple[float, float]) -> None:
        """Flat, the follow camera keeps its subject and any other goes free. In 3D it orbits."""
        self._pending_zoom += log(factor)
        self._pivot_px = pivot_px

    def update(self, elapsed_s: float) -> None:
        self._handover_left_s = max(0.0, self._handover_left_s - elapsed_s)
        if not self._pending_zoom:
            return
        last_of_it = abs(self._pending_zoom) < 0.004
        step = self._pending_zoom * (1.0 if last_of_it else 1.0 - exp(-elapsed_s / _ZOOM_LAG_S))
        left = self._pending_zoom - step
        if self.kind is ViewKind.SOLID and self.mode is CameraMode.FREE:
            self.fly(0.0, 0.0, 2 * step)
        elif self.kind is ViewKind.SOLID:
            self._orbit_by(0.0, 0.0, exp(step))
        elif self.mode is CameraMode.FOLLOW:
            zoom = (self._follow_zoom or self.view.camera.zoom) * exp(step)
            self._follow_zoom = min(max(zoom, _MIN_FOLLOW_ZOOM), MAX_ZOOM)
        else:
            self.place(zoomed(self._flat_view(), exp(step), self._pivot_px, self._map_m))
        self._pending_zoom = left

    def key(self, moment: Moment, tick: int, speed: float) -> CameraKey:
        """Returns a camera key that reproduces the current picture."""
        camera = self.camera_at(moment, self.view.width / self.view.height)
        key, thing = CameraKey(tick, speed=speed), self.thing or moment.scene.seats[self.seat].jet
        if self.mode is CameraMode.DIRECTOR:
            return key
        if isinstance(camera, CameraPose):
            if self.mode.camera in KEY_CAMERAS:
                return replace(key, camera=self.mode.camera, follow=self.followed)
            if self.mode is CameraMode.ORBIT:
                return replace(key, pose=key_pose(camera, self._middle(moment)), follow=thing)
            return replace(key, pose=key_pose(camera))
        key = replace(key, zoom=max(float(f"{camera.zoom:.4g}"), MIN_ZOOM))
        if self.mode is CameraMode.FOLLOW:
            return replace(key, follow=thing)
        return replace(key, place=(round(camera.x, 1), round(camera.y, 1)))

    def _flat_view(self) -> View:
        return View(self.view.camera, self.view.width, self.view.height)

    def _middle(self, moment: Moment) -> tuple[float, float, float]:
        return middle_of(self._playback, moment, self.seat, self.thing)

    def _orbit_by(self, right: float, up: float, nearer: float = 1.0) -> None:
        if self._orbit is None or self.mode is not CameraMode.ORBIT:
            if self.mode.camera not in FOLLOWING_CAMERAS or self.mode is CameraMode.WEAPON:
                self.thing = self._thing_in_focus()
            self._orbit = as_pose(self.camera)
            self.switch(CameraMode.ORBIT)
        self._orbit = orbited(self._orbit, right, up, nearer)

    def _thing_in_focus(self) -> int | None:
        """The thing nearest to what the camera looks at, or None for the seat's jet."""
        if self._moment is None:
            return None
        scene, target = self._moment.scene, as_pose(self.camera).target[:2]
        things = [it for it in scene.things if it.model.type not in ("cannon", "chunk", "flare")]
        nearest = min(things, key=lambda it: dist((it.x, it.y), target), default=None)
        return nearest.id if nearest and nearest.id != scene.seats[self.seat].jet else None
