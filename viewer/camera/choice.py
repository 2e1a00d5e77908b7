"""The automatic cameras by name, as the command line, the theatre and a cut's keys choose them."""

from flight.files.cut import Cut
from flight.session.playback import Playback
from replay import ReplayError
from viewer.camera.director import Director
from viewer.camera.follow import FollowCamera
from viewer.camera.framing import AnyController, CameraController
from viewer.camera.keyed import KeyedCamera
from viewer.camera.overview import OverviewCamera
from viewer.camera.perspective import ViewKind
from viewer.camera.replay_follow import ReplayFollowCamera, SolidFollowCamera
from viewer.camera.solid import chase
from viewer.camera.solid.cockpit import CockpitCamera
from viewer.camera.solid.director import SolidDirector
from viewer.camera.solid.flyby import FlybyCamera
from viewer.camera.solid.keyed import SolidKeyedCamera

SOLID_CAMERAS = ("chase", "cockpit", "flyby", "orbit", "weapon")  # The flat view has none of them.
CAMERAS = ("follow", "director", "overview", "cut", *SOLID_CAMERAS)
FOLLOWING_CAMERAS = ("follow", *SOLID_CAMERAS)

_FRAMINGS = {
    "follow": chase.FOLLOW,
    "overview": chase.OVERVIEW,
    "chase": chase.CHASE,
    "orbit": chase.ORBIT,
}


class SeatCameras:
    """One seat's cameras in both views. The two directors share a shot list."""

    def __init__(self, playback: Playback, seat: int = 0) -> None:
        self.director = Director(playback, seat)
        self.lookahead = True  # Without it, the follow camera stands in for the director.
        self._playback, self._seat = playback, seat
        self._solid_director = SolidDirector(playback, self.director, seat)

    def named(self, name: str, view: ViewKind, cut: Cut, thing: int | None = None) -> AnyController:
        if view is ViewKind.FLAT:
            director = self._flat("director", None)
            keyed = KeyedCamera(cut, director, self.follow, self._seat)
            return keyed if name == "cut" else self._flat(name, thing)
        if name == "cut":
            return SolidKeyedCamera(self._playback, cut, self._solid, self._seat)
        return self._solid(name, thing)

    def follow(self, thing: int | None, zoom: float | None = None) -> CameraController:
        if self.lookahead:
            return ReplayFollowCamera(self._playback, self._seat, thing, zoom)
        return FollowCamera(self._seat, thing, zoom)

    def _flat(self, name: str, thing: int | None) -> CameraController:
        if name == "director":
            return self.director if self.lookahead else FollowCamera(self._seat)
        return OverviewCamera(self._seat) if name == "overview" else self.follow(thing)

    def _solid(self, name: str, thing: int | None) -> AnyController:
        playback, seat = self._playback, self._seat
        match name:
            case "director":
                return self._solid_director if self.lookahead else self._solid("follow", None)
            case "follow" if self.lookahead:
                usual = chase.ChaseCamera(playback, chase.FOLLOW, seat, thing)
                return SolidFollowCamera(usual, ReplayFollowCamera(playback, seat, thing))
            case "cockpit":
                return CockpitCamera(playback, seat, thing)
            case "flyby":
                return FlybyCamera(playback, seat, thing)
            case "weapon":
                return chase.WeaponCamera(playback, seat, thing)
        return chase.ChaseCamera(playback, _FRAMINGS[name], seat, thing)


def camera_name(name: str | None, cut: Cut, follow: int | None, view: ViewKind) -> str:
    """The default is to follow `follow` if it is given, else the cut's keys, else the director."""
    if name is None:
        name = "follow" if follow is not None else "cut" if cut.keys else "director"
    if name not in CAMERAS:
        raise ReplayError(f"there is no camera {name!r}; choose from {', '.join(CAMERAS)}")
    if follow is not None and name not in FOLLOWING_CAMERAS:
        raise ReplayError(f"the {name} camera cannot follow a thing; use the follow camera")
    if name in SOLID_CAMERAS and view is ViewKind.FLAT:
        raise ReplayError(f"the {name} camera needs --view 3d")
    if name == "cut" and not cut.keys:
        raise ReplayError("this recording's cut has no camera keys; set some in a22 watch")
    return name
