"""A camera by its name, as an export would choose it."""

from viewer.camera.choice import SeatCameras, camera_name
from viewer.camera.perspective import ViewKind


def choose_camera(name, playback, cut, *, follow=None, seat=0, view=ViewKind.FLAT):
    name = camera_name(name, cut, follow, view)
    return SeatCameras(playback, seat).named(name, view, cut, follow)
