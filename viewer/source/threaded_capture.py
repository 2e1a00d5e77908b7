"""A captured program for a window. A thread does the replaying, so no seek holds up a frame."""

from collections.abc import Sequence
from threading import Condition, Thread

from pygame import Surface

from replay import ReplayError
from replay.capture import CapturePlayer, Frame
from replay.errors import reason
from viewer.source.capture import CapturePlayhead, CaptureSource
from viewer.source.pictures import PictureSource
from viewer.source.protocol import FrameTime, Size, Stereo

_WAIT_S = 0.01  # A window waits this long for a picture.
_SEEK_SLICE_S = 0.1  # The thread looks this often whether another frame is wanted.
_CLOSE_S = 0.5


class _ThreadedPlayhead(CapturePlayhead):
    def index(self, seconds: float) -> bool:
        """The thread indexes whenever no picture is wanted."""
        return self.indexed == self.length


class ThreadedCaptureSource(CaptureSource):
    """Only the thread moves the player and adds to the soundtrack."""

    def __init__(self, player: CapturePlayer) -> None:
        super().__init__(player)
        self.playhead = _ThreadedPlayhead(player)
        self._changed = Condition()
        self._wanted: list[int] = []
        self._ready: dict[int, Frame] = {}
        self._latest = player.frame
        self._error: ReplayError | None = None
        self._closed = False
        self._thread = Thread(target=self._run, name="replay", daemon=True)
        self._thread.start()

    def picture(self, time: float) -> Surface:
        """It cannot wait, and so may give the last one that was ready."""
        return self.picture_if_ready(time) or self._as_surface(self._latest)

    def picture_if_ready(self, time: float) -> Surface | None:
        """Raises ReplayError once the replay can go no further."""
        number = self.playhead.frame_at(time)
        with self._changed:
            if self._wanted[:1] == [number]:
                self._changed.wait_for(lambda: number in self._ready or self._error, _WAIT_S)
            frame = self._ready.get(number)
        if frame is None:
            if self._error:
                raise self._error
            return None
        self._latest = frame
        return self._as_surface(frame)

    def sound(self, size: Size, frame: FrameTime, samples: int) -> Stereo:
        return PictureSource.sound(self, size, frame, samples)

    def prefetch(self, times: Sequence[float]) -> None:
        with self._changed:
            self._wanted = wanted = [*map(self.playhead.frame_at, times)]
            self._ready = {n: frame for n, frame in self._ready.items() if n in wanted}
            self._changed.notify_all()

    def close(self) -> None:
        """If the game hangs, the thread is freed only by the end of the game's process."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self._thread.join(_CLOSE_S)
        super().close()
        if self._thread.is_alive():
            self._thread.join(_CLOSE_S)
            super().close()  # It may have started another process meanwhile.

    def _run(self) -> None:
        try:
            while not self._closed:
                self._work()
        except (ReplayError, OSError, ValueError) as error:  # A closed channel gives the last.
            self._error = ReplayError(reason(error))

    def _work(self) -> None:
        with self._changed:
            missing = next((n for n in self._wanted if n not in self._ready), None)
            if missing is None and self.playhead.index(0.0) and not self._closed:
                self._changed.wait()
                return
        if missing is None:
            self.player.index(0.0)
        arrived = missing is not None and self.player.seek(missing, _SEEK_SLICE_S)
        self._follow_cues()
        if arrived and missing is not None:
            with self._changed:
                self._ready[missing] = self.player.frame
                self._changed.notify_all()
