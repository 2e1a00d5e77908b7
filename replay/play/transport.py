"""The playback clock: its position, direction and speed."""

from bisect import bisect_right
from collections.abc import Sequence
from math import ceil, floor

SPEEDS = (0.02, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 100.0)

# A growing file arrives in chunks, so at its end playback waits for this much more.
_BUFFER_S = 0.6


class Transport:
    """`time` is in ticks, from 0 to `length`, and lies between two of them in slow motion."""

    def __init__(self, tick_rate: int, length: int) -> None:
        self.tick_rate = tick_rate
        self.length = length
        self.growing = False  # If so, reaching the end waits for more instead of stopping.
        self.loop: tuple[int, int] | None = None
        self.frame_times: Sequence[float] = ()  # If given, a step is to one of these.
        self.time = 0.0
        self.speed = 1.0
        self.direction = 1
        self.playing = True
        self._resume_length = 0.0

    @property
    def tick(self) -> int:
        """The tick whose state is drawn."""
        return ceil(self.time)

    @property
    def velocity(self) -> float:
        """Seconds of game in a second: negative in reverse, and 0 when paused."""
        return self.speed * self.direction if self.playing else 0.0

    def advance(self, elapsed_s: float) -> None:
        if not self.playing or (self.direction > 0 and self.growing and self._buffering()):
            return
        time = self.time + self.velocity * elapsed_s * self.tick_rate
        if self.loop and self.loop[0] <= self.time <= self.loop[1]:
            first, last = self.loop
            self.time = time if first <= time <= last else first + (time - first) % (last - first)
            return
        self.time = min(max(time, 0.0), float(self.length))
        if self._at_end():
            self._resume_length = self.length + _BUFFER_S * self.tick_rate
            self.playing = self.growing and self.direction > 0

    def seek(self, time: float) -> None:
        self.time = min(max(float(time), 0.0), float(self.length))
        self._resume_length = 0.0

    def skip(self, seconds: float) -> None:
        self.seek(round(self.time + seconds * self.tick_rate))

    def step(self, direction: int) -> None:
        """Pauses on the next frame that way."""
        self.playing = False
        if times := self.frame_times:
            frame = bisect_right(times, self.time) - 1 + direction
            self.seek(times[min(max(frame, 0), len(times) - 1)])
        else:
            self.seek(floor(self.time) + 1 if direction > 0 else ceil(self.time) - 1)

    def pause(self) -> None:
        self.playing = False

    def toggle(self) -> None:
        """Pauses, or plays forward. From the end, that starts over."""
        self.playing, self.direction = not self.playing, 1
        if self.playing and self._at_end() and not self.growing:
            self.seek(self.loop[0] if self.loop else 0)

    def shuttle(self, direction: int) -> None:
        """Plays that way at normal speed, or faster if it does so already."""
        if self.playing and self.direction == direction:
            self.change_speed(1)
        else:
            self.playing, self.direction, self.speed = True, direction, 1.0

    def change_speed(self, steps: int) -> None:
        index = min(range(len(SPEEDS)), key=lambda index: abs(SPEEDS[index] - self.speed))
        self.speed = SPEEDS[min(max(index + steps, 0), len(SPEEDS) - 1)]

    def reset_speed(self) -> None:
        self.speed = 1.0

    def _at_end(self) -> bool:
        return self.time >= self.length if self.direction > 0 else self.time <= 0

    def _buffering(self) -> bool:
        return self.length < self._resume_length
