"""The theatre on one clip of a film, to aim its camera with all of the theatre's tools."""

from collections.abc import Callable
from dataclasses import fields, replace
from math import ceil, floor

from flight.files.cut import Cut
from flight.files.store import FileStore
from flight.session.playback import Playback
from replay import open_recording
from viewer.camera.choice import camera_name
from viewer.film.film import Clip
from viewer.hud.overlays.layout import Overlay
from viewer.screens.app import App
from viewer.screens.theatre.screen import Theatre
from viewer.ui.widgets.chips import Chip
from viewer.ui.widgets.shortcuts import Shortcut

_AIM = "camera", "follow", "keys"  # These make sense only together.


class ClipTheatre(Theatre):
    """The marks and keys are the clip's own, and the recording's cut is left alone."""

    def __init__(self, app: App, clip: Clip, at_s: float, keep: Callable[[Clip], object]) -> None:
        self._clip, self._keep = clip, keep
        super().__init__(app, Playback(open_recording(clip.recording)), at_s)
        self.transport.pause()
        view = clip.shown_view
        self.rig.set_seat(clip.shown_seat)
        self.rig.thing = clip.follow
        self.rig.start_with(view, camera_name(clip.camera, clip.cut, clip.follow, view))
        self.overlays.shown = {Overlay[name.upper()] for name in clip.overlays}
        if clip.hud:
            self.overlays.shown.add(Overlay.HUD)
        self._as_opened = self._as_shown()

    def open_cut(self) -> FileStore[Cut]:
        clip = self._clip
        cut = Cut(clip.keys, in_tick=floor(clip.start), out_tick=ceil(clip.end))
        return FileStore("cut", None, cut, self.app.warn)

    def cut_shortcuts(self, editable: str, export: Callable[[], object]) -> list[Shortcut]:
        """A clip has nowhere to keep a bookmark."""
        return [it for it in super().cut_shortcuts("key", export) if "B" not in it.actions]

    def film_chips(self) -> list[Chip]:
        return [
            Chip("Done", "Back to the film, with the clip as it is here  (Esc)", self.back, True)
        ]

    def edit_film(self) -> None:
        self.back()

    def leave(self) -> None:
        """Only what was changed here reaches the clip."""
        before, after = self._as_opened, self._as_shown()
        names = {
            it.name for it in fields(Clip) if getattr(before, it.name) != getattr(after, it.name)
        }
        names.update(_AIM if names.intersection(_AIM) else ())
        self._keep(replace(self._clip, **{name: getattr(after, name) for name in names}))
        super().leave()

    def _as_shown(self) -> Clip:
        """Keys that were set here are used, whatever camera was left on. None is dropped."""
        clip, keys = self.clip(self._clip.recording), self.cut_store.value.keys
        if keys and keys != self._clip.keys:
            return replace(clip, camera="cut", follow=None, keys=keys)
        return clip if self.rig.by_hand else replace(clip, keys=keys)


def open_clip_theatre(app: App, clip: Clip, at_s: float, keep: Callable[[Clip], object]) -> None:
    with app.error_dialog("This clip cannot be opened"):
        app.window.push(ClipTheatre(app, clip, at_s, keep))
        app.window.notify("Aim the camera, set keys or move the marks. Esc goes back to the film.")
