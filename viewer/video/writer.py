"""Encodes a video into a temporary file, which is renamed once it is playable."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import av

from replay import ReplayError
from replay.errors import reason
from replay.files import Destination
from viewer.video.budget import SizeBudget
from viewer.video.colours import GifConverter, Layout, TrueColourConverter, frame_of_planes
from viewer.video.encoder import Encoder
from viewer.video.formats import FORMATS, GIF, MP4, needs_level_6
from viewer.video.plan import Pixels, VideoPlan, VideoSettings
from viewer.video.workers import render_frames, worker_count

_PALETTE_FRAMES = 24


class ExportListener(Protocol):
    """Receives an export's warnings and progress, for a terminal or a window."""

    def warn(self, message: str) -> None: ...

    def replaying(self, done_s: float, total_s: float) -> None:
        """Reports the replay that comes before the first frame, in seconds of a recording."""

    def advance(self, done: int, total: int) -> None:
        """Reports the frames done. The count restarts if the file must be made smaller."""

    def cancelled(self) -> bool: ...


class CancelledError(Exception):
    """The export was cancelled before there was anything to keep."""


@dataclass(frozen=True)
class ExportResult:
    """A cancel clears `whole`, and a divergence `faithful`. Flight data has no `settings`."""

    path: Path
    size_bytes: int
    seconds: float
    frames: int
    whole: bool
    settings: VideoSettings | None = None
    faithful: bool = True


def write_video(
    plan: VideoPlan,
    path: Path,
    settings: VideoSettings,
    listener: ExportListener,
    *,
    cap_bytes: int | None = None,
    overwrite: bool = False,
    workers: int | None = None,
) -> ExportResult:
    """The extension picks the format. Any error raises ReplayError and leaves `path` as it was.

    If `path` cannot be replaced at the end, the video is saved beside it.
    """
    format = FORMATS[path.suffix.lower()]
    budget = None if cap_bytes is None else SizeBudget(settings, format, plan.seconds, cap_bytes)
    destination = Destination(path, overwrite, listener.warn)
    with destination.open() as file:
        while True:
            attempt = _EncodePass(plan, path, budget.plan() if budget else settings, listener)
            try:
                frames, size_bytes = attempt.run(file.name, cap_bytes, workers)
            except av.FFmpegError as error:
                cause = reason(error) if isinstance(error, OSError) else error.strerror
                raise ReplayError(f"{path}: cannot write: {cause}") from None
            if budget is None or size_bytes <= budget.cap_bytes:
                break
            budget.overshot(attempt.settings, size_bytes)
    whole = frames == len(attempt.schedule)
    seconds = float(frames / attempt.settings.fps)
    return ExportResult(destination.path, size_bytes, seconds, frames, whole, attempt.settings)


class _EncodePass:
    """One attempt at encoding the file. A size cap can take several."""

    def __init__(
        self, plan: VideoPlan, path: Path, settings: VideoSettings, listener: ExportListener
    ) -> None:
        self.settings = settings
        self.schedule = plan.schedule(settings.fps)
        self._plan = plan
        self._format = FORMATS[path.suffix.lower()]
        self._listener = listener
        if not self.schedule:
            raise ReplayError(
                f"that range holds no frame at {float(settings.fps):g} frames a second"
            )
        if self._format is MP4 and needs_level_6(settings):
            width, height = settings.size
            listener.warn(
                f"{width}x{height} at {float(settings.fps):.5g} frames a second needs"
                " H.264 level 6 or more, which few players take; 3840x2160 at 60 does not"
            )

    def run(self, file: str, cap_bytes: int | None, workers: int | None) -> tuple[int, int]:
        """Returns frames and bytes. Past the cap it stops, and estimates the bytes of the whole."""
        total, (layout, convert) = len(self.schedule), self._converter()
        workers = (workers or worker_count(total)) if self._plan.parallel else 1
        frames = render_frames(self._plan, self.settings, range(total), layout, workers)
        encoder = Encoder(file, self._format, self.settings, self._plan.title, self._plan.gain_db)
        try:
            with closing(frames):
                for pixels, sound in frames:
                    if self._listener.cancelled():
                        break
                    encoder.add(convert(pixels), sound)
                    self._listener.advance(encoder.frames, total)
                    if cap_bytes is not None and encoder.bytes > cap_bytes:
                        return encoder.frames, encoder.bytes * total // encoder.frames
            if not encoder.frames:
                raise CancelledError
            encoder.finish(self._chapters())
        finally:
            encoder.abandon()
        return encoder.frames, Path(file).stat().st_size

    def _converter(self) -> tuple[Layout, Callable[[Pixels], av.VideoFrame]]:
        """Whoever draws a frame converts it if it can, to leave this thread to the encoder."""
        size, pixel_format = self.settings.size, self._format.pixel_format
        # PyAV 18.1.0 misreads a buffer of planes unless its height is a multiple of four.
        if pixel_format == "yuv420p" and size[0] % 2 == 0 and size[1] % 4 == 0:
            return Layout.YUV, frame_of_planes
        if self._format is not GIF:
            return Layout.BGRA, TrueColourConverter(pixel_format)
        spread = range(0, len(self.schedule), -(-len(self.schedule) // _PALETTE_FRAMES))
        with closing(render_frames(self._plan, self.settings, spread, Layout.BGRA)) as samples:
            return Layout.BGRA, GifConverter(size, (pixels for pixels, _ in samples))

    def _chapters(self) -> list[tuple[int, str]]:
        """The first chapter takes the video's title, unless another chapter starts on frame 0."""
        frames = {self.schedule.frame_at(tick): name for tick, name in self._plan.chapters}
        found = {frame: name for frame, name in frames.items() if frame is not None}
        return sorted(({0: self._plan.title} | found).items()) if found else []
