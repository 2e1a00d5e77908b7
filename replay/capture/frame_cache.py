"""The latest pictures, which make stepping backwards quick."""

import zstandard

from replay.capture.pictures import Frame


class FrameCache:
    """With `packed`, it holds many times more, at some milliseconds for each."""

    def __init__(self, budget_bytes: int, packed: bool) -> None:
        self._budget_bytes = budget_bytes
        self._packer = zstandard.ZstdCompressor(1) if packed else None
        self._frames: dict[int, Frame] = {}
        self.used_bytes = 0
        self._latest_bytes = 1

    @property
    def room(self) -> int:
        """About how many frames fit."""
        return max(1, self._budget_bytes // self._latest_bytes)

    def get(self, tick: int) -> Frame | None:
        frame = self._frames.get(tick)
        if frame is None or self._packer is None:
            return frame
        return frame._replace(pixels=zstandard.decompress(frame.pixels))

    def add(self, tick: int, frame: Frame) -> None:
        if self._packer:
            frame = frame._replace(pixels=self._packer.compress(frame.pixels))
        self._remove(tick)
        self._frames[tick] = frame
        self._latest_bytes = max(1, len(frame.pixels))
        self.used_bytes += len(frame.pixels)
        while self.used_bytes > self._budget_bytes:
            self._remove(next(iter(self._frames)))

    def _remove(self, tick: int) -> None:
        if old := self._frames.pop(tick, None):
            self.used_bytes -= len(old.pixels)
