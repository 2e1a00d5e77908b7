"""Taking the controls: a short count, and then a new flight from a tick of an old one."""

from math import ceil

from pygame import Event

from flight.files.folders import new_recording_path
from flight.session.live import Flight
from flight.session.playback import Playback
from replay import ReplayError
from viewer.camera.follow import FollowCamera
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.hud.overlays.ghost import Ghost
from viewer.screens.app import App
from viewer.screens.navigator import OnBranch
from viewer.ui.devices import Intent, intent_of
from viewer.ui.widgets import Dialog
from viewer.ui.widgets.chips import draw_hint
from viewer.ui.window import Screen

COUNTS = 3
COUNT_S = 0.7


class TimedScreen(Screen):
    """It moves on by itself, unless the player goes back first."""

    def animating(self) -> bool:
        return True

    def interrupt(self) -> None:
        self.window.pop()

    def handle(self, event: Event) -> None:
        if intent_of(event) is Intent.BACK:
            self.window.pop()


class Countdown(TimedScreen):
    """It shows what the pilot will see. Nothing is recorded unless the count runs out."""

    def __init__(
        self, app: App, playback: Playback, tick: int, seat: int, fly: OnBranch | None = None
    ) -> None:
        self._fly = fly or (
            lambda flight, ghost: app.navigator.take_over(flight, seat, [ghost], None)
        )
        self._app, self._playback, self._seat = app, playback, seat
        self._moment = playback.moment(tick)
        self._left_s = COUNTS * COUNT_S

    def update(self, elapsed_s: float) -> None:
        self._left_s -= elapsed_s
        if self._left_s <= 0:
            self._start_flight()

    def draw(self, canvas: Canvas) -> None:
        camera = FollowCamera(self._seat).at(self._moment, canvas.rect.width / canvas.rect.height)
        view = self._app.draw_world(canvas, self._moment, camera)
        self._app.hud.draw(canvas.surface, view, self._moment, self._seat)
        x, y = canvas.rect.centerx, canvas.rect.height * 0.68
        canvas.circle((x, y), 76, theme.GLASS)
        canvas.circle((x, y), 76, theme.ACCENT, outline=4)
        count = ceil(self._left_s / COUNT_S)
        canvas.text(str(count), (x - 3, y), theme.TITLE.sized(104), "centre")
        draw_hint(canvas, "You have the controls. Esc goes back.", (x, y + 136))

    def _start_flight(self) -> None:
        playback, tick = self._playback, self._moment.scene.tick
        try:
            path = new_recording_path(playback.setup.name)
            flight = Flight.branch(playback, tick, path, self._app.warn)
        except ReplayError as error:
            self.window.replace(Dialog("The new flight cannot be recorded", str(error)))
            return
        self._fly(flight, Ghost(playback, self._app.renderer.things, tick))
