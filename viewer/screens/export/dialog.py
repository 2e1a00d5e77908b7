"""Asks what form an export should take."""

from dataclasses import replace

from replay import clock
from replay.files import free_name
from viewer.camera.choice import FOLLOWING_CAMERAS
from viewer.camera.perspective import ViewKind
from viewer.camera.rig import CameraMode
from viewer.film.request import ExportRequest
from viewer.screens.export.progress import ExportProgress
from viewer.source.protocol import Size
from viewer.ui.widgets import Choice, Dialog, Toggle, Widget

_SHAPES: list[tuple[str, tuple[str, Size | None]]] = [
    ("Wide, 1080p", (".mp4", (1920, 1080))),
    ("Wide, 720p", (".mp4", (1280, 720))),
    ("Upright", (".mp4", (1080, 1920))),
    ("Square", (".mp4", (1080, 1080))),
    ("Wide, 4K", (".mp4", (3840, 2160))),
    ("Looping GIF", (".gif", (640, 360))),
]
_GAME_SHAPES: list[tuple[str, tuple[str, Size | None]]] = [
    ("The game's own size", (".mp4", None)),
    *_SHAPES[:-1],
    ("Looping GIF", (".gif", None)),
]
_HELD = "held"
CAPS = [("None", None), *((f"{mb} MB", mb * 1_000_000) for mb in (10, 25, 50, 100))]


class ExportDialog(Dialog):
    """The request's camera is the default. `followed` names the thing that it follows."""

    def __init__(self, title: str, request: ExportRequest, followed: str = "the jet") -> None:
        self._request = request
        cameras = [("Your camera keys", "cut")] if request.cut and request.cut.keys else []
        cameras += [("Director", "director"), (f"Follow {followed}", "follow")]
        cameras += [("Overview", "overview")]
        if request.view is ViewKind.SOLID:
            cameras += [(mode.value, mode.camera) for mode in CameraMode if mode.solid]
        if request.held:
            cameras.insert(0, ("As you placed it", _HELD))
        shapes = _GAME_SHAPES if request.game else _SHAPES
        self._shape = Choice("Shape", shapes, shapes[0][1])
        self._cap = Choice[int | None]("Size limit", CAPS, None)
        self._camera = Choice("Camera", cameras, request.camera or cameras[0][1])
        self._hud = Toggle("HUD", request.hud)
        choices: list[Widget] = [self._shape, self._cap]
        if request.game is None:
            choices += [self._camera, self._hud]
        super().__init__(
            title, _describe_range(request), (("Export", self._start), ("Back", None)), choices
        )
        self.focus = self.buttons[0]

    def _start(self) -> None:
        suffix, size = self._shape.value
        held = self._request.held if self._camera.value == _HELD else None
        camera = "director" if held else self._camera.value
        request = replace(
            self._request,
            out=free_name(self._request.out.with_suffix(suffix)),
            size=size,
            cap_bytes=self._cap.value,
            camera=None if self._request.game else camera,
            held=held,
            follow=self._request.follow if camera in FOLLOWING_CAMERAS else None,
            hud=self._hud.value,
        )
        self.window.push(ExportProgress(request))


def _describe_range(request: ExportRequest) -> str:
    if request.highlights_s is not None:
        return f"The best moments, in about {request.highlights_s:g} seconds."
    start, end = (clock(int(seconds or 0), 1) for seconds in (request.from_s, request.to_s))
    return f"From {start} to {end}{', in 3D' * (request.view is ViewKind.SOLID)}."
