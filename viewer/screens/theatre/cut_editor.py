"""Setting, changing and removing camera keys and bookmarks at the playhead."""

from dataclasses import replace

from flight.files.cut import Bookmark, CameraKey, Cut
from flight.files.store import FileStore
from flight.session.moment import Moment
from replay.play.transport import SPEEDS, Transport
from viewer.camera.rig import CameraMode, CameraRig
from viewer.gfx import theme
from viewer.ui.timeline.ruler import Mark, MarkShape
from viewer.ui.widgets import Choice, Dialog, TextField
from viewer.ui.window import Window

_KEY_COLOUR = (196, 160, 255)
_MAX_NAME_CHARS = 80
_FOVS_DEG = 10.0, 20.0, 30.0, 40.0, 55.0, 70.0, 90.0
_ROLLS_DEG = -45.0, -20.0, -10.0, 0.0, 10.0, 20.0, 45.0


class CutEditor:
    def __init__(self, window: Window, store: FileStore[Cut], transport: Transport) -> None:
        self._window, self._store, self._transport = window, store, transport
        self._marked_keys: tuple[CameraKey, ...] = ()
        self._key_marks: list[Mark] = []

    def key_marks(self) -> list[Mark]:
        keys = self._store.value.keys
        if keys is not self._marked_keys:  # Each frame asks, and there may be thousands.
            self._marked_keys, self._key_marks = keys, [_mark_of(key) for key in keys]
        return self._key_marks

    def bookmark_marks(self) -> list[Mark]:
        bookmarks = self._store.value.bookmarks
        return [
            Mark(it.tick, MarkShape.FLAG, theme.WHITE, it.name or "Bookmark") for it in bookmarks
        ]

    def set_key(self, rig: CameraRig, moment: Moment, ease: bool) -> None:
        transport = self._transport
        speed = transport.speed
        if rig.mode is CameraMode.CUT:
            speed = min(max(speed * rig.cut.speed_at(transport.time), SPEEDS[0]), SPEEDS[-1])
        key = rig.key(moment, transport.tick, round(speed, 3))
        self._store.change(self._store.value.with_key(replace(key, ease=ease)))
        if len(self._store.value.keys) == 1:
            self._window.notify("Camera key set. U plays through the keys, and Enter edits one.")

    def toggle_bookmark(self) -> None:
        cut, tick = self._store.value, self._transport.tick
        without = cut.without_bookmark(tick)
        self._store.change(cut.with_bookmark(Bookmark(tick)) if without == cut else without)

    def move(self, mark: Mark, tick: int) -> None:
        cut = self._store.value
        if mark.shape is MarkShape.FLAG:
            for bookmark in (each for each in cut.bookmarks if each.tick == mark.tick):
                moved = replace(bookmark, tick=tick)
                self._store.change(cut.without_bookmark(mark.tick).with_bookmark(moved))
        else:
            for key in (each for each in cut.keys if each.tick == mark.tick):
                self._store.change(cut.without_key(mark.tick).with_key(replace(key, tick=tick)))

    def remove(self) -> None:
        cut = self._store.value
        if chosen := self._at_playhead():
            without = cut.without_key if isinstance(chosen, CameraKey) else cut.without_bookmark
            self._store.change(without(chosen.tick))

    def edit(self) -> None:
        if chosen := self._at_playhead():
            self._transport.pause()
            self._transport.seek(chosen.tick)
            if isinstance(chosen, CameraKey):
                self._window.push(self._key_dialog(chosen))
            else:
                self._window.push(self._bookmark_dialog(chosen))

    def _at_playhead(self) -> CameraKey | Bookmark | None:
        """The nearest key or bookmark within a quarter of a second of the playhead."""
        cut, transport = self._store.value, self._transport
        every: list[CameraKey | Bookmark] = [*cut.keys, *cut.bookmarks]
        near = [
            each for each in every if abs(each.tick - transport.time) <= transport.tick_rate / 4
        ]
        if not near:
            self._window.notify("First click a camera key or a bookmark on the timeline.")
        return min(near, key=lambda each: abs(each.tick - transport.time), default=None)

    def _key_dialog(self, key: CameraKey) -> Dialog:
        speeds = [(f"{speed:g}×", speed) for speed in sorted({*SPEEDS, key.speed})]
        speed = Choice("Speed", speeds, key.speed)
        ease = Choice("Arrive by", [("Easing", True), ("Cutting", False)], key.ease)
        pose = key.pose
        lens = [
            Choice(label, [(f"{each:g}°", each) for each in sorted({*usual, now})], now)
            for label, usual, now in (
                [("Field of view", _FOVS_DEG, pose.fov_deg), ("Roll", _ROLLS_DEG, pose.roll_deg)]
                if pose
                else []
            )
        ]

        def keep() -> None:
            changed = replace(key, speed=speed.value, ease=ease.value)
            if pose:
                changed = replace(
                    changed, pose=pose._replace(fov_deg=lens[0].value, roll_deg=lens[1].value)
                )
            self._store.change(self._store.value.with_key(changed))

        buttons = [("Keep", keep), ("Delete", self.remove), ("Cancel", None)]
        advice = "To aim it again, move the camera and press N on the same tick."
        return Dialog(f"Camera key: {_describe_target(key)}", advice, buttons, [speed, ease, *lens])

    def _bookmark_dialog(self, bookmark: Bookmark) -> Dialog:
        def keep() -> None:
            named = replace(bookmark, name=name.text.strip())
            self._store.change(self._store.value.with_bookmark(named))

        name = TextField("", bookmark.name, placeholder="A name", limit=_MAX_NAME_CHARS)
        dialog = Dialog(
            "Bookmark", "", [("Keep", keep), ("Delete", self.remove), ("Cancel", None)], [name]
        )
        name.on_submit = lambda _: dialog.close(keep)
        return dialog


def _describe_target(key: CameraKey) -> str:
    if key.camera is not None:
        return f"the {key.camera} camera"
    if key.pose is not None and key.follow is None:
        return f"at {key.pose.eye[0]:,.0f} m, in 3D"
    if key.place is not None:
        return f"at {key.place[0]:,.0f} m"
    return "the director's" if key.follow is None else f"follows thing {key.follow}"


def _mark_of(key: CameraKey) -> Mark:
    shape, arrival = (MarkShape.DIAMOND, "eased") if key.ease else (MarkShape.SQUARE, "cut")
    text = f"Camera key: {_describe_target(key)}, {key.speed:g}×, {arrival}"
    return Mark(key.tick, shape, _KEY_COLOUR, text)
