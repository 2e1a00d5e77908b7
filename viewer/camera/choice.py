"""The automatic cameras by name, as the command line and the export dialog offer them."""

from flight.files.cut import Cut
from flight.session.playback import Playback
from replay import ReplayError
from viewer.camera.director import Director
from viewer.camera.follow import FollowCamera
from viewer.camera.framing import CameraController
from viewer.camera.keyed import KeyedCamera
from viewer.camera.overview import OverviewCamera

CAMERAS = ("follow", "director", "overview", "cut")


def choose_camera(
    name: str | None, playback: Playback, cut: Cut, *, follow: int | None = None, seat: int = 0
) -> CameraController:
    """The default is to follow `follow` if it is given, else the cut's keys, else the director."""
    if name is None:
        name = "follow" if follow is not None else "cut" if cut.keys else "director"
    if follow is not None and name != "follow":
        raise ReplayError(f"the {name} camera cannot follow a thing; use the follow camera")
    match name:
        case "follow":
            return FollowCamera(seat, follow)
        case "director":
            return Director(playback, seat)
        case "overview":
            return OverviewCamera()
        case "cut" if cut.keys:
            return KeyedCamera(cut, Director(playback, seat), seat)
        case "cut":
            raise ReplayError("this recording's cut has no camera keys; set some in a22 watch")
    raise ReplayError(f"there is no camera {name!r}; choose from {', '.join(CAMERAS)}")
