"""After a crash: the flight runs backward for ten seconds, and then the count begins."""

from flight.session.moment import Moment
from flight.session.playback import Playback
from flight.session.rewind import REWIND_TICKS
from viewer.camera.follow import FollowCamera
from viewer.gfx.canvas import Canvas
from viewer.screens.app import App
from viewer.screens.navigator import OnBranch
from viewer.screens.theatre.countdown import Countdown, TimedScreen
from viewer.ui.widgets.chips import draw_hint

_REWIND_S = 1.0
_SLICE_S = 0.03


class Rewind(TimedScreen):
    """It shows the flight's `last` moment until the playback has been simulated up to the crash."""

    def __init__(
        self, app: App, playback: Playback, last: Moment, crash: int, seat: int, fly: OnBranch
    ) -> None:
        self._app, self._playback, self._moment = app, playback, last
        self._seat, self._fly = seat, fly
        self._time, self._goal = float(crash), max(crash - REWIND_TICKS, 0)

    def update(self, elapsed_s: float) -> None:
        playback = self._playback
        if playback.playhead.indexed < self._time and not playback.index(_SLICE_S):
            return
        self._time -= REWIND_TICKS * elapsed_s / _REWIND_S
        if self._time > self._goal:
            self._moment = playback.moment(self._time)
        else:
            self.window.replace(Countdown(self._app, playback, self._goal, self._seat, self._fly))

    def draw(self, canvas: Canvas) -> None:
        camera = FollowCamera(self._seat).at(self._moment, canvas.rect.width / canvas.rect.height)
        self._app.draw_world(canvas, self._moment, camera)
        draw_hint(canvas, "Rewinding", (canvas.rect.centerx, canvas.rect.height * 0.68 + 136))
