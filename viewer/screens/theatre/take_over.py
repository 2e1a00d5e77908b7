"""Taking the controls of a captured game, which opens its own window and records anew."""

from collections.abc import Callable
from pathlib import Path
from threading import Event, Thread

from flight.files.folders import new_recording_path
from flight.files.paths import shown_path
from replay import ReplayError
from replay.capture import CapturePlayer, CaptureResult, branch
from replay.errors import reason
from replay.times import clock_s
from viewer.screens.app import App
from viewer.screens.theatre.countdown import COUNT_S, COUNTS
from viewer.ui.widgets import Button, Dialog


class TakeOverDialog(Dialog):
    """It stays open while the game runs. Closing it ends the game, and keeps what was played."""

    def __init__(
        self, app: App, player: CapturePlayer, frame: int, watch: Callable[[Path], object]
    ) -> None:
        super().__init__("Take the controls", "Starting the game.", ())
        self.buttons = [Button("Stop", self.back)]
        self.widgets += self.buttons
        self._app, self._player, self._frames, self._watch = app, player, frame + 1, watch
        self._progress = self.message
        self._warnings: list[str] = []
        self._outcome: CaptureResult | str | None = None
        self._stopping = Event()
        self._thread = Thread(target=self._play, name="branch")

    def enter(self) -> None:
        self._thread.start()

    def back(self) -> None:
        self._stopping.set()

    def update(self, elapsed_s: float) -> None:
        while self._warnings:
            self._app.warn(self._warnings.pop(0))
        if not self._thread.is_alive():
            self._report()
        elif self.message != self._progress:
            self.message = self._progress
            self.window.redraw()

    def leave(self) -> None:
        self._stopping.set()
        self._thread.join()
        if isinstance(self._outcome, CaptureResult):
            self._app.on_recorded(self._outcome.path)

    def _report(self) -> None:
        result = self._outcome
        if isinstance(result, CaptureResult):
            length = clock_s(result.seconds)
            message = f"{shown_path(result.path)}\n{length} long; the game {result.ending}."
            buttons = ("Watch it", lambda: self._watch(result.path)), ("Back", None)
            self.window.replace(Dialog("The new recording is saved", message, buttons, width=1000))
        elif self._stopping.is_set():
            self.window.pop()
        else:
            self.window.replace(Dialog("The controls cannot be taken here", result or ""))

    def _play(self) -> None:
        program = self._player.program
        try:
            self._outcome = branch(
                self._player.log,
                program,
                new_recording_path(program.script.stem if program.script else program.title),
                tick=self._frames,
                renumber=True,
                on_warning=self._warnings.append,
                on_progress=self._note_progress,
                stopped=self._stopping.is_set,
            )
        except (ReplayError, OSError) as error:
            self._outcome = reason(error)

    def _note_progress(self, done: int) -> None:
        """At the last frame it holds the game still for a count, so that the player is ready."""
        self._progress = f"Replaying up to there: {done / self._frames:.0%}"
        if done == self._frames:
            for count in range(COUNTS, 0, -1):
                self._progress = f"Go to the game's window. You have the controls in {count}."
                self._stopping.wait(COUNT_S)
            self._progress = "You have the controls. Quit the game to finish the new recording."
