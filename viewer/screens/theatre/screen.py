"""The theatre: a flight's scrubber, with its keys, its buttons and what they do."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from flight.reports.statistics import Duel
from replay.recording import Snapshot
from sim.units import TICK_RATE
from viewer.camera.perspective import ViewKind
from viewer.camera.rig import CameraMode
from viewer.film.film import Clip
from viewer.film.request import clip_request
from viewer.gfx.opengl import NoOpenGLError, require_opengl
from viewer.hud.overlays.ghost import Ghost
from viewer.hud.overlays.labels import name_of
from viewer.hud.overlays.layout import Overlay
from viewer.screens.theatre.countdown import Countdown
from viewer.screens.theatre.ghost_list import GhostList
from viewer.screens.theatre.scrubber import FlightScrubber
from viewer.screens.theatre.statistics import StatisticsPage
from viewer.ui.widgets import Dialog, Toggle
from viewer.ui.widgets.chips import Chip
from viewer.ui.widgets.shortcuts import Shortcut, Shortcuts

_CAMERA_KEYS = {
    CameraMode.DIRECTOR: ("C", "The director"),
    CameraMode.FOLLOW: ("F", "Follow the jet"),
    CameraMode.OVERVIEW: ("V", "Overview"),
    CameraMode.CUT: ("U", "Use the camera keys"),
}
_UNMARKED_CLIP_TICKS = 6 * TICK_RATE
_SOLID_MODES = [mode for mode in CameraMode if mode.solid]
_OVERLAY_KEYS = {
    Overlay.TRAILS: "F2",
    Overlay.LABELS: "F3",
    Overlay.THREATS: "F4",
    Overlay.INPUTS: "F5",
    Overlay.TELEMETRY: "F6",
    Overlay.MINIMAP: "M",
    Overlay.HUD: "H",
}


class Theatre(FlightScrubber):
    def shortcuts(self) -> Shortcuts:
        return super().shortcuts() | {
            "Camera": [
                *(
                    Shortcut(key, meaning, partial(self.use_camera, mode))
                    for mode, (key, meaning) in _CAMERA_KEYS.items()
                ),
                Shortcut("Q|Pad_Y", "The next of these", self.next_camera),
                Shortcut("G", "Next seat (Shift: a ghost)", self.next_seat),
                Shortcut("Shift+G", "", self.choose_ghost),
                Shortcut("Click", "Follow any thing"),
                Shortcut("W A S D", "Move freely, or drag"),
                Shortcut("Wheel + −", "Zoom"),
            ],
            "Cut": [
                Shortcut("N", "New camera key", self.set_key),
                Shortcut("Shift+N", "One that jumps", partial(self.set_key, False)),
                *self.cut_shortcuts("key or bookmark", self.export),
            ],
            "Show": [
                Shortcut(key, overlay.value, partial(self.overlays.toggle, overlay))
                for overlay, key in _OVERLAY_KEYS.items()
            ],
            "3D": [
                Shortcut("Y|Pad_Rightstick", "Flat or 3D", self.switch_view),
                Shortcut("Z|Pad_Leftstick", "Chase, cockpit and others", self.next_solid_camera),
                Shortcut("Drag", "Orbit, or look round"),
                Shortcut("PgUp PgDn", "Rise, sink"),
            ],
            "The flight": [
                Shortcut("E", "Event list", self.events.toggle),
                Shortcut("P", "Debrief page", self.show_debrief),
                Shortcut("T|Pad_X", "Take over (Shift: race it)", self.take_controls),
                Shortcut("Shift+T", "", self.race),
                Shortcut("Ctrl+A", "Add a clip, from in to out", self.add_clip),
                Shortcut("Ctrl+F", "Edit the film", self.edit_film),
            ],
        }

    def tools(self) -> list[Chip]:
        rig = self.rig
        hints = {mode: f"{meaning}  ({cap})" for mode, (cap, meaning) in _CAMERA_KEYS.items()}
        hints[CameraMode.FREE] = "Drag, or use W A S D; the wheel zooms"
        cameras = [
            Chip(mode.value, hints[mode], partial(self.use_camera, mode), rig.mode is mode, gap=0)
            for mode in CameraMode
            if not mode.solid and (mode is not CameraMode.CUT or rig.cut.keys)
        ]
        if solid := rig.kind is ViewKind.SOLID:
            name = (rig.mode if rig.mode.solid else _SOLID_MODES[0]).value
            hint = "Chase, cockpit, fly-by, weapon or orbit  (Z)"
            cameras.append(Chip(name, hint, self.next_solid_camera, rig.mode.solid, gap=0))
        chips = [
            *self._seat_chips(),
            *cameras,
            Chip("3D", "Flat or 3D  (Y)", self.switch_view, solid),
            Chip("+ Key", "Set a camera key here  (N)", self.set_key, gap=20),
            Chip("Show", "Trails, labels, threats and more", self._choose_overlays, gap=0),
            Chip("Events", "The event list  (E)", self.events.toggle, self.events.shown, 0),
            Chip("Debrief", "Kills, accuracy, who shot whom  (P)", self.show_debrief, gap=0),
        ]
        if not self.held_open:
            chips += [Chip("Fly", "Take the controls from here  (T)", self.take_controls, gap=20)]
            chips += self.film_chips()
            chips += [Chip("Export", "Make a video from in to out  (Ctrl+E)", self.export, gap=0)]
        return [*chips, *super().tools()]

    def film_chips(self) -> list[Chip]:
        return [
            Chip("+ Clip", "Add a clip, from in to out  (Ctrl+A)", self.add_clip, gap=0),
            Chip("Film", "Edit the film  (Ctrl+F)", self.edit_film, gap=0),
        ]

    def _seat_chips(self) -> list[Chip]:
        seats, seat = self.moment().scene.seats, self.rig.seat
        name, hint = seats[seat].name or f"Seat {seat}", "Click for the next pilot  (G)"
        return [Chip(name, hint, self.next_seat)] if len(seats) > 1 else []

    def _choose_overlays(self) -> None:
        def toggle(overlay: Overlay) -> Toggle:
            label = f"{overlay.value}  ({_OVERLAY_KEYS[overlay]})"
            return Toggle(
                label, overlay in self.overlays.shown, lambda _: self.overlays.toggle(overlay)
            )

        buttons = ("Done", None), ("Choose a ghost", self.choose_ghost)
        self.window.push(Dialog("Show", "", buttons, [*map(toggle, Overlay)], width=600))

    def set_key(self, ease: bool = True) -> None:
        self.cut_editor.set_key(self.rig, self.moment(), ease)

    def use_camera(self, mode: CameraMode) -> None:
        rig = self.rig
        if mode is CameraMode.CUT and not rig.cut.keys:
            self.window.notify("There are no camera keys yet. N sets one.")
        elif mode is CameraMode.FOLLOW:
            if rig.mode is CameraMode.FOLLOW and rig.thing is None:
                self.next_seat()
            rig.follow(None)
        elif mode is CameraMode.ORBIT:
            rig.start_orbit()
        else:
            rig.switch(mode)

    def switch_view(self) -> None:
        try:
            if self.rig.kind is ViewKind.FLAT:
                require_opengl()
        except NoOpenGLError as error:
            self.app.warn(str(error))
        else:
            self.rig.set_view(ViewKind.SOLID if self.rig.kind is ViewKind.FLAT else ViewKind.FLAT)

    def next_solid_camera(self) -> None:
        """From the flat view it goes to 3D first."""
        rig = self.rig
        at = _SOLID_MODES.index(rig.mode) if rig.mode.solid else -1
        if rig.kind is ViewKind.FLAT:
            self.switch_view()
        if rig.kind is ViewKind.SOLID:
            rig.thing = rig.followed
            self.use_camera(_SOLID_MODES[(at + 1) % len(_SOLID_MODES)])

    def next_seat(self) -> None:
        """The cameras, the instruments, the debrief page and an export all use the chosen seat."""
        rig = self.rig
        rig.set_seat((rig.seat + 1) % len(self.moment().scene.seats))
        rig.thing = None
        rig.switch(rig.mode)

    def next_camera(self) -> None:
        modes = [
            CameraMode.DIRECTOR,
            CameraMode.FOLLOW,
            CameraMode.OVERVIEW,
            *[CameraMode.CUT][: len(self.rig.cut.keys)],
        ]
        at = modes.index(self.rig.mode) if self.rig.mode in modes else -1
        self.use_camera(modes[(at + 1) % len(modes)])

    def show_debrief(self) -> None:
        self.window.push(StatisticsPage(self.playback, self.rig.seat, self._visit_duel))

    def export(self) -> None:
        """It offers the picture as it is: the view, the camera, the HUD and the overlays."""
        if not (clip := self._finished_clip()):
            return
        rig, scene = self.rig, self.moment().scene
        request = replace(
            clip_request(clip.recording, range(int(clip.start), int(clip.end)), rig.cut, rig.seat),
            opened=Snapshot(self.playhead.recording),
            view=rig.kind,
            camera=None if rig.by_hand else rig.mode.camera,
            held=clip.keys[0] if rig.by_hand else None,
            hud=clip.hud,
            overlays=clip.overlays,
            ghost=clip.ghost,
        )
        followed = "the jet"
        if rig.followed and (thing := scene.find(rig.followed)):
            request, followed = replace(request, follow=thing.id), name_of(scene, thing)
        self.app.navigator.export("Export", request, followed)

    def add_clip(self) -> None:
        """With no marks, the clip is the seconds around the playhead."""
        tick, reach = self.transport.tick, _UNMARKED_CLIP_TICKS // 2
        around = max(tick - reach, 0), min(tick + reach, self.transport.length)
        if clip := self._finished_clip(self.marked or around):
            self.app.film.add(clip)

    def edit_film(self) -> None:
        if clip := self._finished_clip():
            self.transport.pause()
            self.app.navigator.film(self.app.film.path_for(clip.recording))

    def _finished_clip(self, ticks: tuple[int, int] | None = None) -> Clip | None:
        path = self.playhead.recording.path
        if self.held_open or path is None:
            self.window.notify("A film can be made once this flight is over.")
            return None
        return self.clip(path, ticks)

    def take_controls(self) -> None:
        """The flight goes on from this tick as a new recording, with this one as its ghost."""
        scene, seat = self.moment().scene, self.rig.seat
        if self.held_open:
            self.window.notify("This flight is still going on. Esc goes back to it.")
        elif scene.outcome is not None:
            self.window.notify("The mission is over by now. Go back a little first.")
        else:
            self.transport.pause()
            self.transport.seek(scene.tick)
            self.window.push(Countdown(self.app, self.playback, scene.tick, seat))

    def race(self) -> None:
        path = self.playhead.recording.path
        if self.held_open or path is None:
            self.window.notify("This flight is still going on. Esc goes back to it.")
        else:
            self.app.navigator.race(path)

    def choose_ghost(self) -> None:
        def show(ghosts: Sequence[Ghost], tick: int | None) -> None:
            self.ghosts = ghosts
            if tick is not None:
                self.transport.seek(tick)

        self.window.push(GhostList(self.app, self.playback, self.rig.seat, show))

    def _visit_duel(self, duel: Duel) -> None:
        self._visit(duel.tick + 1, duel.victim.thing)
