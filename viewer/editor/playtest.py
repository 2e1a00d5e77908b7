"""The editor in flight: the keys fly the jet, and the same tools change the running mission."""

from collections.abc import Callable
from functools import partial
from math import ceil
from pathlib import Path

from pygame import Event

from flight.autopilot import Autopilot
from flight.editing import entities
from flight.editing.draft import Draft
from flight.editing.entities import Position
from flight.editing.live_edits import LiveEdits
from flight.files.folders import new_recording_path
from flight.session.live import Flight
from flight.session.moment import Moment
from flight.undo import UndoStack
from replay import ReplayError, clock
from sim.units import TICK_RATE
from viewer.camera.follow import FollowCamera
from viewer.camera.view import Camera
from viewer.controls import Controls
from viewer.editor.base_screen import BaseEditor
from viewer.editor.saving import SaveFlow
from viewer.editor.state import EditorState
from viewer.editor.tools import TOOLS
from viewer.gfx.canvas import Canvas
from viewer.screens.app import NAME
from viewer.screens.hangar import Hangar
from viewer.ui.widgets import Dialog, ToolButton
from viewer.ui.widgets.shortcuts import Shortcut, Shortcuts

_NOT_HINTED = "pause", "replay", "rewind"  # A pause lists no keys here, and there is no replay.
_NOT_SAVED = "Nothing is saved in flight. F5 returns, and asks whether to keep the tweaks."


class Playtest(BaseEditor):
    """It has its own state and undo stack. `on_return` gets the edited draft, if it is kept."""

    def __init__(
        self,
        editor: BaseEditor,
        save_flow: SaveFlow,
        start: Position | None,
        on_return: Callable[[Path, Draft | None], object],
    ) -> None:
        app, draft = editor.state.app, editor.state.draft
        mission = (entities.starting_at(draft, start) if start else draft).mission(save_flow.path)
        state = EditorState(app, UndoStack(draft), editor.state.view.camera)
        self.flight = Flight(
            mission, draft.seed, new_recording_path(mission.name), on_warning=app.warn
        )
        self.live_edits = LiveEdits(self.flight, state.preview, state.notify)
        state.source, state.follow = self.live_edits, self.live_edits.follow
        state.clipboard, state.snap = editor.state.clipboard, editor.state.snap
        tools = [tool(state) for tool in TOOLS if tool.works_in_flight]
        super().__init__(state, tools, tools[0])
        self._save_flow, self._on_return, self._original = save_flow, on_return, draft
        self._controls = Controls(app.settings.keys, app.settings.invert_pitch)
        self._hangar = Hangar(app, 0)
        self._autopilot: Autopilot | None = None
        self._follow = FollowCamera(0)
        self._time = 0.0
        self._keeping = True
        self.following = True
        self.paused = False
        self._fill_bar()

    def moment(self) -> Moment:
        return self.live_edits.moment(self._time)

    def caption(self) -> tuple[str, str]:
        note = "paused" if self.paused else "recording"
        if self.flight.over:
            note = self.flight.scene().outcome or "over"
        return f"In flight {clock(self.flight.tick // TICK_RATE * TICK_RATE, TICK_RATE)}", note

    def shortcuts(self) -> Shortcuts:
        lines = [
            Shortcut("F5|Esc F6 Home", "", self._go_back, self._toggle_autopilot, self._follow_jet),
            Shortcut("Ctrl+S|Ctrl+Shift+S", "", partial(self.state.notify, _NOT_SAVED)),
        ]
        return super().shortcuts() | {"Flight": lines}

    def handle_other(self, event: Event) -> None:
        action = self._controls.handle(event)
        if self._hangar.open:
            self._controls.let_go()
            self._hangar.offer(event)
        if action == "pause":
            self._set_paused(not self.paused)
        elif action == "replay":
            self.state.notify("F5 returns, and then F7 watches the flight.")

    def handle(self, event: Event) -> None:
        if self._hangar.open and hasattr(event, "point") and not self.gesturing:
            self._hangar.offer(event)
            if any(widget.rect.collidepoint(event.point) for widget in self._hangar.widgets):
                return
        super().handle(event)

    def set_camera(self, camera: Camera) -> None:
        super().set_camera(camera)
        self.following = False

    def animating(self) -> bool:
        return self._running or super().animating()

    def uncover(self) -> None:
        super().uncover()
        self._set_paused(self.paused)

    def cover(self) -> None:
        super().cover()
        self._set_paused(True)

    def interrupt(self) -> None:
        super().interrupt()
        self._set_paused(True)

    def leave(self) -> None:
        """Edits are kept unless they were discarded, even if the window is closing."""
        self.state.app.speakers.fade_out()
        self.live_edits.flush()
        try:
            self.flight.close()
            self.state.app.on_recorded(self.flight.recorder.path)
        except ReplayError as error:  # The editor must stay open, with its unsaved work.
            self.state.app.warn(str(error))
        self._on_return(self.flight.recorder.path, self.state.draft if self._keeping else None)

    def update(self, elapsed_s: float) -> None:
        super().update(elapsed_s)
        self._save_flow.update(elapsed_s, self.gesturing, self.state.draft)
        if self._running:
            self._time = max(self._time, self.flight.tick - 1) + elapsed_s * TICK_RATE
            while self.flight.tick < ceil(self._time) and not self.flight.over:
                self.live_edits.step(self._command())
            self._hangar.follow(self.flight.scene())
            if self.flight.over:
                self.state.app.speakers.fade_out()
                self.state.notify("The flight is over. F5 returns, and then F7 watches it.")
        if self.following and not self.gesturing:  # The camera stays still during a drag.
            view = self.state.view
            self.state.set_camera(self._follow.at(self.moment(), view.width / view.height))

    def draw_over_map(self, canvas: Canvas) -> None:
        app, view, moment = self.state.app, self.state.view, self.moment()
        captions = self._controls.captions(self.window.devices.gamepad_in_use)
        keys = {action: key for action, key in captions.items() if action not in _NOT_HINTED}
        if self.following:
            app.hud.draw(canvas.surface, view, moment, 0, keys=keys, flashes=app.settings.flashes)
        if self._running:
            app.sound(moment, view.camera)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self._hangar.open:
            self._hangar.draw(canvas)

    @property
    def _running(self) -> bool:
        return not self.paused and not self.flight.over

    def _command(self) -> int:
        command = self._hangar.command() or self._controls.command()
        return self._autopilot.command(self.flight.scene()) if self._autopilot else command

    def _fill_bar(self) -> None:
        pause_key = self._controls.captions(False)["pause"]
        autopilot = "Take over" if self._autopilot else "Autopilot"
        toggle_pause = partial(self._set_paused, not self.paused)
        buttons = [
            *self.undo_buttons(),
            ToolButton("Follow", self._follow_jet, "Home", lambda: not self.following),
            ToolButton(autopilot, self._toggle_autopilot, "F6"),
            ToolButton("Resume" if self.paused else "Pause", toggle_pause, pause_key),
            ToolButton("Return", self._go_back, "F5", main=True),
        ]
        self.bar.fill([buttons])

    def _set_paused(self, paused: bool) -> None:
        self.paused = paused
        self._controls.let_go()
        self._fill_bar()
        self.window.set_title(f"{NAME} – flying {self._save_flow.path.name}{' (paused)' * paused}")
        if paused:
            self.state.app.speakers.fade_out()

    def _toggle_autopilot(self) -> None:
        self._autopilot = None if self._autopilot else Autopilot(0)
        self._fill_bar()

    def _follow_jet(self) -> None:
        self.following = True

    def _go_back(self) -> None:
        if self.state.draft is self._original:
            self.window.pop()
            return
        buttons = (
            ("Keep", partial(self._finish, keep=True)),
            ("Discard", partial(self._finish, keep=False)),
            ("Fly on", partial(self._set_paused, False)),
        )
        message = "The recording has them either way."
        self.window.push(Dialog("Keep the tweaks in the mission?", message, buttons))

    def _finish(self, keep: bool) -> None:
        self._keeping = keep
        self.window.pop()
