"""The play screen for a shared flight, which cannot pause, and its debriefing."""

from collections.abc import Callable

from pygame import Event, FRect

from flight.moment import Moment
from flight.together import SharedFlight
from viewer.draw.canvas import Canvas
from viewer.draw.hud import crew
from viewer.screens.app import App
from viewer.screens.debriefing import Debriefing
from viewer.screens.page import FOOT
from viewer.screens.play import PlayScreen
from viewer.widgets import Dialog
from viewer.widgets.form import draw_panel
from viewer.window import Screen


class Uncoverable(Screen):
    """Only the top screen is updated, so a dropped file may not open one over a live connection."""

    def enter(self) -> None:
        super().enter()
        self._on_drop, self.window.on_drop = self.window.on_drop, None

    def leave(self) -> None:
        self.window.on_drop = self._on_drop
        super().leave()


class _Leaving(Dialog):
    """Lives in the play screen, not on the window's stack, so that the flight keeps stepping."""

    def __init__(self, screen: "SharedPlayScreen", on_close: Callable[[], object]) -> None:
        hosting = screen.shared.seat == 0
        after = "It ends for everyone." if hosting else "The autopilot takes your seat."
        buttons = ("Fly on", None), ("Leave", screen.debrief)
        super().__init__("Leave the flight?", f"A shared flight cannot pause. {after}", buttons)
        self.window, self._on_close = screen.window, on_close

    def back(self) -> None:
        self.close()

    def close(self, action: Callable[[], object] | None = None) -> None:
        self._on_close()
        if action:
            action()


class SharedPlayScreen(Uncoverable, PlayScreen):
    def __init__(self, app: App, flight: SharedFlight) -> None:
        super().__init__(app, flight, seat=flight.seat)
        self.shared = flight
        self._leaving: _Leaving | None = None

    def leave(self) -> None:
        super().leave()
        if self.shared.trouble:
            self.app.warn(self.shared.trouble)

    def interrupt(self) -> None:
        self._controls.let_go()

    def handle(self, event: Event) -> None:
        if self._leaving:
            self._leaving.handle(event)
        else:
            super().handle(event)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self._leaving:
            self._leaving.draw(canvas)

    def debrief(self) -> None:
        flight = self.shared
        flight.close()  # This takes back whatever was only a guess.
        self.window.replace(Results(self.app, flight.moment(flight.tick), flight))

    def _time_after(self, elapsed_s: float) -> float:
        time = self.shared.pace(elapsed_s)
        while self.shared.match.notices:
            self.app.warn(self.shared.match.notices.popleft())
        return time

    def _pause(self) -> None:
        self._controls.let_go()
        self._leaving = _Leaving(self, self._fly_on)

    def _fly_on(self) -> None:
        self._leaving = None
        self.uncover()

    def _replay(self) -> None:
        self.window.notify("A shared flight cannot pause; the debriefing has its replay")


class Results(Debriefing):
    """The debriefing, with every seat's score."""

    def __init__(self, app: App, moment: Moment, flight: SharedFlight) -> None:
        super().__init__(app, moment, flight.recorder.path, flight.seat, None)
        if flight.trouble:
            self.heading = "Out of step"
        elif moment.scene.outcome and crew.are_rivals(moment.scene):
            self.heading = "Match over"

    def paint_content(self, canvas: Canvas, frame: FRect) -> None:
        super().paint_content(canvas, frame)
        panel = FRect(0, 0, 600, crew.scores_height(self._scene) + 16)
        panel.bottomright = frame.right, frame.bottom - FOOT + 60
        draw_panel(canvas, panel)
        crew.draw_scores(
            canvas, panel.inflate(-32, -16), self._scene, self._scene.seats[self._seat]
        )
