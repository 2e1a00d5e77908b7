"""The play screen for a shared flight, which cannot pause, and its debriefing."""

from collections.abc import Callable, Mapping
from math import ceil

from pygame import Event, FRect

from flight.session.moment import Moment
from flight.session.multiplayer import SharedFlight
from replay.net import Ending
from sim.events import Kind
from viewer.controls import ACTIONS
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.hud import crew
from viewer.hud.context import draw_key
from viewer.screens.app import App
from viewer.screens.debriefing import Debriefing
from viewer.screens.play import PlayScreen
from viewer.ui.widgets import Dialog, Widget
from viewer.ui.widgets.form import draw_panel

_STALL_NOTICE_S = 0.4  # After a stall this long, a notice says who is awaited.
_SOLO_ACTIONS = "replay", "rewind", "pause"
_KEY_ROW = 44
_MAX_HEADING_CHARS = 26


class _KeyList(Widget):
    """What the pause menu would list, in two columns."""

    def __init__(self, keys: Mapping[str, str]) -> None:
        super().__init__()
        self._keys = [
            (it.title, keys[name]) for name, it in ACTIONS.items() if name not in _SOLO_ACTIONS
        ]
        self._rows = ceil(len(self._keys) / 2)
        self.height, self.enabled = _KEY_ROW * self._rows, False

    def draw(self, canvas: Canvas, focused: bool) -> None:
        for index, (title, key) in enumerate(self._keys):
            across, down = divmod(index, self._rows)
            x = self.rect.left + self.rect.width / 2 * across
            y = self.rect.top + _KEY_ROW * (down + 0.5)
            canvas.text(title, (x, y), theme.CONTROL.sized(24))
            draw_key(canvas, key, (x + 190, y), theme.MUTED)


class _LeaveDialog(Dialog):
    """Lives in the play screen, not on the window's stack, so that the flight keeps stepping."""

    def __init__(
        self, screen: "SharedPlayScreen", keys: Mapping[str, str], on_close: Callable[[], object]
    ) -> None:
        hosting = screen.shared.seat == 0
        after = "it ends for everyone" if hosting else "the autopilot takes your seat"
        buttons = ("Fly on", None), ("Leave", screen.debrief)
        message = f"It cannot pause. If you leave, {after}."
        super().__init__("The flight goes on", message, buttons, [_KeyList(keys)])
        self.window, self._on_close = screen.window, on_close

    def back(self) -> None:
        self.close()

    def close(self, action: Callable[[], object] | None = None) -> None:
        self._on_close()
        if action:
            action()


class SharedPlayScreen(PlayScreen):
    networked = True

    def __init__(self, app: App, flight: SharedFlight) -> None:
        super().__init__(app, flight, seat=flight.seat)
        self.shared = flight
        self._others = {}  # The peers fly them.
        self._leave_dialog: _LeaveDialog | None = None
        self._stalled_s = 0.0
        self._left = False

    def leave(self) -> None:
        super().leave()
        if self.shared.trouble:
            self.app.warn(self.shared.trouble)

    def interrupt(self) -> None:
        self._controls.let_go()

    def keep_alive(self, elapsed_s: float) -> None:
        self._controls.let_go()
        self._advance(elapsed_s)

    def handle(self, event: Event) -> None:
        if self._leave_dialog:
            self._leave_dialog.handle(event)
        else:
            super().handle(event)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self._leave_dialog:
            self._leave_dialog.draw(canvas)
        elif self._stalled_s > _STALL_NOTICE_S:
            whom = "the host" if self.shared.seat and self.shared.match.tick else "the others"
            plate = FRect(0, 0, 440, 84).move_to(center=canvas.rect.center)
            draw_panel(canvas, plate)
            canvas.text(f"Waiting for {whom}…", plate.center, theme.HEADING.sized(30), "centre")

    def debrief(self) -> None:
        self._left = not self.shared.over
        super().debrief()  # Closing the flight rolls back the predicted ticks.

    def _show_debriefing(self) -> None:
        self.window.replace(SharedDebriefing(self.app, self.shared, self._left))

    def _time_after(self, elapsed_s: float) -> float:
        time = self.shared.pace(elapsed_s)
        self._stalled_s = 0.0 if time > self._moment.time else self._stalled_s + elapsed_s
        while self.shared.match.notices:
            self.app.warn(self.shared.match.notices.popleft())
        return time

    def _pause(self) -> None:
        self._controls.let_go()
        keys = self._controls.captions(self.window.devices.gamepad_in_use)
        self._leave_dialog = _LeaveDialog(self, keys, self._resume)

    def _resume(self) -> None:
        self._leave_dialog = None
        self.uncover()

    def _replay(self) -> None:
        self.window.notify("A shared flight cannot pause; the debriefing has its replay")

    def _rewind(self) -> None:
        self.window.notify("A shared flight cannot be rewound")


class SharedDebriefing(Debriefing):
    """The debriefing, with every seat's score."""

    can_rewind = False

    def __init__(self, app: App, flight: SharedFlight, left: bool) -> None:
        moment = flight.moment(flight.tick)
        super().__init__(app, moment, flight.recorder.path, flight.seat, None)
        if flight.trouble:
            self.heading = "Out of step"
        elif moment.scene.outcome:
            self.heading = _match_heading(moment) if crew.are_rivals(moment.scene) else self.heading
        elif flight.match.ending is Ending.CUT_OFF:
            self.heading = "Connection lost"
        elif flight.seat and not left:
            self.heading = "Ended by the host"

    def paint_details(self, canvas: Canvas, panel: FRect) -> None:
        scene = self._scene
        panel.height = crew.scores_height(scene) + 16
        draw_panel(canvas, panel)
        crew.draw_scores(canvas, panel.inflate(-32, -16), scene, scene.seats[self._seat])


def _match_heading(moment: Moment) -> str:
    """All seats share one outcome, so only the script's text says which rival won."""
    history = moment.history
    decisions = history.unpack(history.events(0, history.ticks, Kind.OUTCOME))
    words = "".join(event.text for event in decisions[:1]).rstrip(".")
    return words if 0 < len(words) <= _MAX_HEADING_CHARS else "Match over"
