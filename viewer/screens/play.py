"""Flying: the screen that turns the wall clock into ticks, and the controls into commands."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from pathlib import Path

import pygame
from pygame import Event

from flight.autopilot import Autopilot
from flight.files.cutfile import add_bookmark
from flight.files.folders import new_recording_path
from flight.session.live import Flight
from flight.session.rewind import recent_crash
from replay import ReplayError, clock, open_recording
from sim.units import TICK_RATE
from viewer.camera.follow import FollowCamera
from viewer.controls import Controls
from viewer.gfx.canvas import Canvas
from viewer.hud.overlays.ghost import Ghost
from viewer.screens.app import NAME, App
from viewer.screens.chunk_tool import ChunkTool
from viewer.screens.hangar import Hangar
from viewer.screens.navigator import PauseActions
from viewer.screens.race import FlightStart, Race
from viewer.screens.rewinding import rewind
from viewer.ui.widgets.form import Question
from viewer.ui.window import Screen


class PlayScreen(Screen):
    """Flies a flight from whatever tick it has reached, and closes it on leaving.

    The autopilot flies any other seats. With the `options` that it began from, it can be flown
    again.
    """

    def __init__(
        self,
        app: App,
        flight: Flight,
        seat: int = 0,
        ghosts: Sequence[Ghost] = (),
        options: FlightStart | None = None,
    ) -> None:
        self.app, self.flight, self.seat = app, flight, seat
        self._ghosts, self._options = ghosts, options
        self._race = options if isinstance(options, Race) else None
        if self._race:
            self._ghosts = [Ghost(self._race.ghost, app.renderer.things)]
        self._on_top = False
        self._unsaved_bookmarks: list[int] = []
        self._recording_abandoned = False  # The player chose to leave without saving.
        self._time = float(flight.tick)
        self._moment = flight.moment(self._time)
        self._warnings_shown = 0
        self._follow = FollowCamera(seat)
        self._controls = Controls(app.settings.keys, app.settings.invert_pitch)
        self._hangar = Hangar(app, seat)
        self._chunk_tool = ChunkTool()
        self._others = {n: Autopilot(n) for n in range(len(self._moment.scene.seats)) if n != seat}

    def animating(self) -> bool:
        return self._on_top

    def enter(self) -> None:
        self.uncover()

    def leave(self) -> None:
        self.cover()
        self.window.set_title(NAME)
        if not self._recording_abandoned:
            self.flight.close()
            self._show_warnings()
            self._save_bookmarks("bookmarks are lost")
            self.app.on_recorded(self.flight.recorder.path)

    def blocks_close(self) -> bool:
        if failing := self.flight.recorder.failing:
            self._quit()
        return failing

    def cover(self) -> None:
        self._on_top = False
        self.app.speakers.fade_out()
        self._chunk_tool.let_go()
        pygame.mouse.set_visible(True)

    def uncover(self) -> None:
        self._on_top = True
        self._controls = Controls(self.app.settings.keys, self.app.settings.invert_pitch)
        self._controls.restore_held(self.window.devices.still_held())
        self.window.set_title(f"{NAME} – {self._moment.scene.setup.title}")

    def interrupt(self) -> None:
        self._pause()

    def handle(self, event: Event) -> None:
        action = self._controls.handle(event)
        if self._hangar.open:
            self._controls.let_go()
            if self._hangar.offer(event):
                return
        elif self._moment.scene.setup.sandbox:
            self._chunk_tool.handle(event)
        if action == "pause":
            self._pause()
        elif action == "replay":
            self._replay()
        elif action == "bookmark":
            self._bookmark()
        elif action == "rewind":
            self._rewind()

    def update(self, elapsed_s: float) -> None:
        flight = self.flight
        self._advance(elapsed_s)
        self._moment = flight.moment(self._time)
        if self._race:
            self._race.update(flight)
        self._hangar.follow(self._moment.scene)
        pygame.mouse.set_visible(self._hangar.open or self._moment.scene.setup.sandbox)
        self._show_warnings()
        if flight.over:
            self.debrief()

    def draw(self, canvas: Canvas) -> None:
        app, moment = self.app, self._moment
        camera = self._follow.at(moment, canvas.rect.width / canvas.rect.height)
        view = self._chunk_tool.view = app.draw_world(canvas, moment, camera)
        for ghost in self._ghosts:
            ghost.draw(Canvas(canvas.surface, view.unit, canvas.cache), view, moment.time)
        if not self._on_top:
            return
        keys = self._controls.captions(self.window.devices.gamepad_in_use)
        flashes, race = app.settings.flashes, self._race.view(moment.time) if self._race else None
        app.hud.draw(canvas.surface, view, moment, self.seat, keys=keys, flashes=flashes, race=race)
        if self._hangar.open:
            self._hangar.draw(canvas)
        app.sound(moment, camera, seat=self.seat)

    def debrief(self) -> None:
        """Ends the flight, and puts its debriefing in this screen's place."""
        self._save_then(self._show_debriefing, self.window.pop)

    def _quit(self) -> None:
        self._save_then(self.window.quit, self.window.quit)

    def _save_then(self, then: Callable[[], object], leave: Callable[[], object]) -> None:
        """If the recording can be saved nowhere, asks whether to try again or to `leave`."""

        def give_up() -> None:
            self._recording_abandoned = True
            leave()

        try:
            self.flight.close()
        except ReplayError as error:
            again = partial(self._save_then, then, leave)
            buttons = ("Try again", again), ("Leave without it", give_up)
            self.window.push(Question("The recording is not saved", str(error), buttons))
        else:
            then()

    def _show_debriefing(self) -> None:
        path = self.flight.recorder.path
        self.app.navigator.debriefing(self._moment, path, self.seat, self._options)

    def _rewind(self) -> None:
        """Ends the flight first, so that backing out of the rewind leads to its debriefing."""

        def go_back() -> None:
            self._show_debriefing()
            rewind(self.app, self._moment, self.flight.recorder.path, self.seat, self._options)

        if recent_crash(self._moment, self.seat) is None:
            self.window.notify("A flight can be rewound just after a crash")
        else:
            self._save_then(go_back, self.window.pop)

    def _advance(self, elapsed_s: float) -> None:
        self._time = self._time_after(elapsed_s)
        while self.flight.tick < ceil(self._time) and not self.flight.over:
            self._step()
        self._time = min(self._time, self.flight.tick)

    def _time_after(self, elapsed_s: float) -> float:
        return self._time + elapsed_s * TICK_RATE

    def _show_warnings(self) -> None:
        warnings = self.flight.recorder.warnings
        for warning in warnings[self._warnings_shown :]:
            self.app.warn(warning)
        self._warnings_shown = len(warnings)

    def _step(self) -> None:
        commands = [0] * len(self._moment.scene.seats)
        commands[self.seat] = self._hangar.command() or self._controls.command()
        for seat, pilot in self._others.items():
            commands[seat] = pilot.command(self.flight.scene())
        self.flight.step(commands, self._chunk_tool.edits(self.flight.tick))

    def _pause(self) -> None:
        restart = partial(self._save_then, self._restart, self._restart) if self._options else None
        actions = PauseActions(self._replay, restart, self.debrief, self._quit)
        self.app.navigator.pause(self._moment, self.seat, actions)
        self.window.set_title(f"{NAME} – {self._moment.scene.setup.title} (paused)")

    def _restart(self) -> None:
        self.window.pop()
        if self._options:
            fly(self.app, self._options)

    def _replay(self) -> None:
        """Pauses first, so that leaving the replay does not resume the flight unannounced."""
        if self._on_top:
            self._pause()
        self.app.navigator.instant_replay(self.flight, self.seat)

    def _bookmark(self) -> None:
        self._unsaved_bookmarks.append(self.flight.tick)
        if self._save_bookmarks("the bookmark is not saved yet"):
            self.window.notify(f"Bookmarked {clock(self.flight.tick, TICK_RATE)}")

    def _save_bookmarks(self, warning: str) -> bool:
        try:
            while self._unsaved_bookmarks:
                add_bookmark(self.flight.recorder.path, self._unsaved_bookmarks[-1])
                self._unsaved_bookmarks.pop()
        except ReplayError as error:
            self.app.warn(f"{warning}: {error}")
        return not self._unsaved_bookmarks


def fly(app: App, options: FlightStart) -> None:
    """Starts a new recording, and flies it on top of whatever the window shows."""
    with app.error_dialog("The flight cannot start"):
        flight = options.flight(new_recording_path(options.name))
        app.window.push(PlayScreen(app, flight, options=options))


def race(app: App, path: Path) -> None:
    """Flies a recording's own mission and seed, beside its ghost."""
    with app.error_dialog("This flight cannot be raced"):
        fly(app, Race(open_recording(path)))
