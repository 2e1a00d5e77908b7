"""Films footage into a file, which takes its name only once it can be played."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import av

from replay import ReplayError
from replay.errors import reason
from replay.files import Destination
from viewer.video.budget import Budget
from viewer.video.colours import Palette, TrueColour
from viewer.video.encoder import Encoder
from viewer.video.film import Film, Pixels, Spec
from viewer.video.formats import FORMATS, GIF, MP4, needs_level_6
from viewer.video.painters import painted, painter_count

_PALETTE_FRAMES = 24


class Watcher(Protocol):
    """Whoever waits for an export: a terminal, or a window."""

    def warn(self, message: str) -> None: ...

    def advance(self, done: int, total: int) -> None:
        """Frames so far. The count starts again if the file must be made smaller."""

    def cancelled(self) -> bool: ...


class CancelledError(Exception):
    """The export was cancelled before there was anything to keep."""


@dataclass(frozen=True)
class Written:
    """Not `whole` after a cancel, nor `faithful` after a divergence. Data has no `spec`."""

    path: Path
    size_bytes: int
    seconds: float
    frames: int
    whole: bool
    spec: Spec | None = None
    faithful: bool = True


def write_film(
    film: Film,
    path: Path,
    spec: Spec,
    watcher: Watcher,
    *,
    cap_bytes: int | None = None,
    overwrite: bool = False,
    painters: int | None = None,
) -> Written:
    """The extension picks the format. Any fault raises ReplayError and leaves `path` as it was.

    If `path` cannot be had at the end, the film is saved beside it.
    """
    format = FORMATS[path.suffix.lower()]
    budget = None if cap_bytes is None else Budget(spec, format, film.seconds, cap_bytes)
    destination = Destination(path, overwrite, watcher.warn)
    with destination.open() as file:
        while True:
            take = _Take(film, path, budget.plan() if budget else spec, watcher)
            try:
                frames, size_bytes = take.shoot(file.name, cap_bytes, painters)
            except av.FFmpegError as error:
                cause = reason(error) if isinstance(error, OSError) else error.strerror
                raise ReplayError(f"{path}: cannot write: {cause}") from None
            if budget is None or size_bytes <= budget.cap_bytes:
                break
            budget.overshot(take.spec, size_bytes)
    whole = frames == len(take.grid)
    seconds = float(frames / take.spec.fps)
    return Written(destination.path, size_bytes, seconds, frames, whole, take.spec)


class _Take:
    """One attempt at the file."""

    def __init__(self, film: Film, path: Path, spec: Spec, watcher: Watcher) -> None:
        self.spec = spec
        self.grid = film.grid(spec.fps)
        self._film = film
        self._format = FORMATS[path.suffix.lower()]
        self._watcher = watcher
        if not self.grid:
            raise ReplayError(f"that range holds no frame at {float(spec.fps):g} frames a second")
        if self._format is MP4 and needs_level_6(spec):
            watcher.warn(
                f"{spec.size[0]}x{spec.size[1]} at {float(spec.fps):.5g} frames a second needs"
                " H.264 level 6 or more, which few players take; 3840x2160 at 60 does not"
            )

    def shoot(self, file: str, cap_bytes: int | None, painters: int | None) -> tuple[int, int]:
        """Frames and bytes. On passing the cap it stops, and gives the bytes it would reach."""
        total, convert = len(self.grid), self._converter()
        frames = painted(self._film, self.spec, range(total), painters or painter_count(total))
        encoder = Encoder(file, self._format, self.spec, self._film.title)
        try:
            with closing(frames):
                for pixels, sound in frames:
                    if self._watcher.cancelled():
                        break
                    encoder.add(convert(pixels), sound)
                    self._watcher.advance(encoder.frames, total)
                    if cap_bytes is not None and encoder.bytes > cap_bytes:
                        return encoder.frames, encoder.bytes * total // encoder.frames
            if not encoder.frames:
                raise CancelledError
            encoder.finish(self._chapters())
        finally:
            encoder.abandon()
        return encoder.frames, Path(file).stat().st_size

    def _converter(self) -> Callable[[Pixels], av.VideoFrame]:
        if self._format is not GIF:
            return TrueColour(self._format.pixel_format)
        spread = range(0, len(self.grid), -(-len(self.grid) // _PALETTE_FRAMES))
        with closing(painted(self._film, self.spec, spread)) as samples:
            return Palette(self.spec.size, (pixels for pixels, _ in samples))

    def _chapters(self) -> list[tuple[int, str]]:
        """The first is named for the film, unless another begins with it."""
        frames = {self.grid.frame_at(tick): name for tick, name in self._film.chapters}
        found = {frame: name for frame, name in frames.items() if frame is not None}
        return sorted(({0: self._film.title} | found).items()) if found else []
