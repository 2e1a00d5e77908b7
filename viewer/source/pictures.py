"""The base of the sources whose pictures a game draws itself, at a size of its own."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from pygame import Surface

from viewer.source.blur import draw_blurred
from viewer.source.protocol import FrameTime, Seekable, Size, Stereo
from viewer.source.scaling import draw_scaled, fitted
from viewer.source.soundtrack import Soundtrack


class PictureSource(ABC):
    """A `Source` that must be closed. Its times are in ticks, `tick_rate` to the second."""

    playhead: Seekable
    tick_rate: int
    frame_times: Sequence[float] = ()  # Only where a frame is not simply a tick.

    def __init__(self, subframes: int) -> None:
        self.soundtrack = Soundtrack()
        self._subframes = subframes

    @property
    @abstractmethod
    def audible(self) -> bool:
        """Whether the game has any sound, as far as it has been replayed."""

    @property
    @abstractmethod
    def seeks_quickly(self) -> bool:
        """False if going back means replaying from the start."""

    @property
    def problem(self) -> str | None:
        """Where a damaged recording's good part ends."""
        return self.playhead.recording.problem

    @property
    def warnings(self) -> list[str]:
        return list(self.soundtrack.warnings)

    @abstractmethod
    def picture(self, time: float) -> Surface:
        """Waits for the picture, which is the same object for as long as the frame is."""

    def picture_if_ready(self, time: float) -> Surface | None:
        """For a window: it returns soon, and should be called again if it gave None."""
        return self.picture(time)

    def prefetch(self, times: Sequence[float]) -> None:  # noqa: B027
        """A window says which pictures it wants, the most urgent first."""

    def close(self) -> None:  # noqa: B027
        """Ends any process that it started."""

    def draw(self, surface: Surface, frame: FrameTime) -> None:
        def draw_at(time: float) -> None:
            picture = self.picture(time)
            draw_scaled(surface, picture, fitted(picture.size, surface.size))

        draw_blurred(surface, frame, self._subframes, draw_at)

    def sound(self, size: Size, frame: FrameTime, samples: int) -> Stereo:
        rate = self.tick_rate
        return self.soundtrack.mix(frame.time / rate, frame.next_time / rate, samples)
