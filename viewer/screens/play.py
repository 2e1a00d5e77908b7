"""Flying: the screen that turns the wall clock into ticks, and the controls into commands."""

from collections.abc import Sequence
from enum import Enum, auto
from math import ceil

import pygame
from pygame import Event

from flight.cutfile import add_bookmark
from flight.folders import new_recording_path
from flight.live import Flight
from replay import ReplayError, clock
from sim.units import TICK_RATE
from viewer.camera.follow import Follow
from viewer.controls import Controls
from viewer.draw.canvas import Canvas
from viewer.draw.overlays.ghost import Ghost
from viewer.screens.app import NAME, App
from viewer.screens.debriefing import Debriefing
from viewer.screens.hangar import Hangar
from viewer.screens.pause import Pause
from viewer.screens.sortie import Sortie
from viewer.screens.spout import Spout
from viewer.screens.theatre import instant_replay
from viewer.window import Screen

_LINGER_TICKS = 4 * TICK_RATE  # The flight goes on this long after its outcome.


class _State(Enum):
    FLYING = auto()
    COVERED = auto()  # Paused, under another screen.
    CLOSED = auto()


class PlayScreen(Screen):
    """Flies a flight from whatever tick it has reached, and closes it on leaving.

    With the `sortie` that it began from, it can be flown again.
    """

    def __init__(
        self,
        app: App,
        flight: Flight,
        *,
        seat: int = 0,
        ghosts: Sequence[Ghost] = (),
        sortie: Sortie | None = None,
    ) -> None:
        self.app, self.flight, self.seat = app, flight, seat
        self._ghosts, self._sortie = ghosts, sortie
        self._state = _State.FLYING
        self._time = float(flight.tick)
        self._moment = flight.moment(self._time)
        self._last_tick: int | None = None
        self._follow = Follow(seat)
        self._controls = Controls(app.settings.keys, app.settings.invert_pitch)
        self._hangar = Hangar(app, seat)
        self._spout = Spout()

    def animating(self) -> bool:
        return self._state is _State.FLYING

    def enter(self) -> None:
        self.uncover()

    def leave(self) -> None:
        self.cover()
        self._state = _State.CLOSED
        self.window.set_title(NAME)
        self.flight.close()
        self.app.on_recorded(self.flight.recorder.path)

    def cover(self) -> None:
        self._state = _State.COVERED
        self.app.speakers.hush()
        self._spout.let_go()
        pygame.mouse.set_visible(True)

    def uncover(self) -> None:
        self._state = _State.FLYING
        self._controls = Controls(self.app.settings.keys, self.app.settings.invert_pitch)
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
            self._spout.handle(event)
        if action == "pause":
            self._pause()
        elif action == "replay":
            self._replay()
        elif action == "bookmark":
            self._bookmark()

    def update(self, elapsed_s: float) -> None:
        flight = self.flight
        self._time += elapsed_s * TICK_RATE
        while flight.tick < ceil(self._time) and not self._finished():
            self._step()
        self._time = min(self._time, flight.tick)
        self._moment = flight.moment(self._time)
        self._hangar.follow(self._moment.scene)
        pygame.mouse.set_visible(self._hangar.open or self._moment.scene.setup.sandbox)
        if self._last_tick is None and flight.over:
            self._last_tick = flight.tick + _LINGER_TICKS
        if self._finished():
            self.debrief()

    def draw(self, canvas: Canvas) -> None:
        app, moment = self.app, self._moment
        camera = self._follow.at(moment, canvas.rect.width / canvas.rect.height)
        view = self._spout.view = app.draw_world(canvas, moment, camera)
        for ghost in self._ghosts:
            ghost.draw(Canvas(canvas.surface, view.unit, canvas.ink), view, moment.time)
        if self._state is not _State.FLYING:
            return
        keys = self._controls.captions(self.window.devices.gamepad_in_use)
        app.hud.draw(
            canvas.surface, view, moment, self.seat, keys=keys, flashes=app.settings.flashes
        )
        if self._hangar.open:
            self._hangar.draw(canvas)
        app.sound(moment, camera, seat=self.seat)

    def debrief(self) -> None:
        """Ends the flight, and puts its debriefing in this screen's place."""
        app, sortie = self.app, self._sortie
        again = (lambda: fly(app, sortie)) if sortie else None
        self.window.replace(
            Debriefing(app, self._moment, self.flight.recorder.path, self.seat, again)
        )

    def _finished(self) -> bool:
        return self._last_tick is not None and self.flight.tick >= self._last_tick

    def _step(self) -> None:
        commands = [0] * len(self._moment.scene.seats)
        commands[self.seat] = self._hangar.command() or self._controls.command()
        self.flight.step(commands, self._spout.edits(self.flight.tick))

    def _pause(self) -> None:
        restart = self._restart if self._sortie else None
        title = self._moment.scene.setup.title
        self.window.push(
            Pause(self.app, self._moment, self.seat, self._replay, restart, self.debrief)
        )
        self.window.set_title(f"{NAME} – {title} (paused)")

    def _restart(self) -> None:
        self.window.pop()
        if self._sortie:
            fly(self.app, self._sortie)

    def _replay(self) -> None:
        """The replay returns to the pause menu, never straight into a dive."""
        if self._state is _State.FLYING:
            self._pause()
        instant_replay(self.app, self.flight, self.seat)

    def _bookmark(self) -> None:
        try:
            add_bookmark(self.flight.recorder.path, self.flight.tick)
        except ReplayError as error:
            self.app.warn(str(error))
        else:
            self.window.notify(f"Bookmarked {clock(self.flight.tick, TICK_RATE)}")


def fly(app: App, sortie: Sortie) -> None:
    """Starts a new recording, and flies it on top of whatever the window shows."""
    with app.refusing("The flight cannot start"):
        flight = sortie.flight(new_recording_path(sortie.mission.name))
        app.window.push(PlayScreen(app, flight, sortie=sortie))
