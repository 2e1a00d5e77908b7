"""The options of an export, and the checks that can be made without reading the recording."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

from flight.files.cut import MAX_SPEED, MIN_SPEED, CameraKey, Cut
from replay import ReplayError
from replay.recording import Snapshot
from sim.units import TICK_RATE
from viewer.camera.perspective import ViewKind
from viewer.film.film import Film
from viewer.film.film_reader import FILM_SUFFIX, is_film
from viewer.source.blur import MAX_SUBFRAMES
from viewer.source.protocol import Size
from viewer.video.formats import FORMATS
from viewer.video.plan import VideoQuality, VideoSettings

if TYPE_CHECKING:
    from viewer.source.opening import GameChoice

DATA_SUFFIXES = (".acmi", ".csv")
MIN_REEL_S = 8

_MIN_SIDE, _MAX_SIDE = 16, 8192
_MIN_FPS = 0.1


@dataclass(frozen=True)
class ExportRequest:
    """None leaves a choice to the format or the recording. Times are game time.

    Without a `cut`, the one beside the recording is read. `game` is for another game's file.
    `opened` is a copy of the flight in a window, which can be exported even if its file is gone.
    `held` is a camera that was placed by hand there, which takes the place of `camera`.
    `recording` may be a film's file, and then `film` can stand in for what that file holds.
    """

    recording: Path
    out: Path
    from_s: float | None = None
    to_s: float | None = None
    size: Size | None = None
    fps: Fraction | None = None
    speed: float = 1.0
    quality: VideoQuality = VideoQuality.SHARE
    cap_bytes: int | None = None
    camera: str | None = None
    follow: int | None = None
    seat: int = 0
    highlights_s: float | None = None
    subframes: int = 1
    audio: bool = True
    hud: bool = True
    cut: Cut | None = None
    game: "GameChoice | None" = None
    overwrite: bool = False
    opened: Snapshot | None = None
    view: ViewKind = ViewKind.FLAT
    held: CameraKey | None = None
    film: Film | None = None
    more_recordings: tuple[Path, ...] = ()
    save_film: Path | None = None
    overlays: tuple[str, ...] = ()
    ghost: Path | None = None

    @property
    def is_film(self) -> bool:
        return self.film is not None or is_film(self.recording)

    @property
    def suffix(self) -> str:
        return self.out.suffix.lower()

    @property
    def settings(self) -> VideoSettings:
        format = FORMATS[self.suffix]
        settings = VideoSettings(
            self.size or format.default_size, self.fps or format.default_fps, self.quality
        )
        audible = self.audio and format.audio_codec
        return settings if audible else replace(settings, audio_bps=0)

    def check(self) -> None:
        """Raises ReplayError for the first thing that cannot be done as asked."""
        for fault in self._errors():
            raise ReplayError(fault)

    def _errors(self) -> Iterator[str]:
        if self.suffix not in (*FORMATS, *DATA_SUFFIXES):
            known = ", ".join((*FORMATS, *DATA_SUFFIXES))
            yield f"{self.out}: the name must end in one of {known}"
        if self.to_s is not None and self.to_s <= (self.from_s or 0):
            yield f"the range from {self.from_s or 0:g} s to {self.to_s:g} s is empty or reversed"
        yield from self._out_of_range()
        yield from self._film_errors()
        for option, given in self._inapplicable().items():
            if given:
                whom = (
                    "another game"
                    if option in self._flight_options() and self.game
                    else self.suffix
                )
                yield f"{option} does not apply to {whom}"

    def _film_errors(self) -> Iterator[str]:
        if self.more_recordings and self.highlights_s is None:
            yield "several recordings need --highlights, or a film that lists them"
        for film in filter(is_film, self.more_recordings):
            yield f"{film}: is a film, and a reel is made of recordings"
        if self.recording.suffix.lower() == ".toml" and not self.is_film:
            yield f"{self.recording}: not a recording, and a film's name must end in {FILM_SUFFIX}"
        if self.save_film and not is_film(self.save_film):
            yield f"--save-film {self.save_film}: the name must end in {FILM_SUFFIX}"
        if self.is_film:
            refused = {
                self.suffix: self.suffix in DATA_SUFFIXES,
                "--game": self.game is not None,
                "--highlights": self.highlights_s is not None,
                "--save-film": self.save_film is not None,
            }
            yield from (f"{name} does not apply to a film" for name in refused if refused[name])

    def _out_of_range(self) -> Iterator[str]:
        if self.size is not None:
            size = f"{self.size[0]}x{self.size[1]}"
            if not all(_MIN_SIDE <= side <= _MAX_SIDE for side in self.size):
                yield f"--size {size}: each side must be from {_MIN_SIDE} to {_MAX_SIDE}"
            if any(side % 2 for side in self.size):
                even = "x".join(str(side + side % 2) for side in self.size)
                yield f"--size {size} is odd; both sides must be even, as in {even}"
        max_fps = FORMATS.get(self.suffix, FORMATS[".mp4"]).max_fps
        limits: dict[str, tuple[float | Fraction | None, float, float]] = {
            "--fps": (self.fps, _MIN_FPS, max_fps),
            "--speed": (self.speed, MIN_SPEED, MAX_SPEED),
            "--blur": (self.subframes, 1, MAX_SUBFRAMES),
            "--highlights": (self.highlights_s, MIN_REEL_S, 3600),
        }
        for option, (value, least, most) in limits.items():
            if value is not None and not least <= float(value) <= most:
                yield f"{option} must be from {least:g} to {most:g}"

    def _flight_options(self) -> dict[str, bool]:
        """Returns the options that apply only to a flight, and whether each was given."""
        return {
            "--view 3d": self.view is ViewKind.SOLID,
            "--camera": self.camera is not None,
            "--follow": self.follow is not None,
            "--seat": self.seat != 0,
            "--highlights": self.highlights_s is not None,
            "--save-film": self.save_film is not None,
        }

    def _inapplicable(self) -> dict[str, bool]:
        options = self._flight_options() if self.game else {}
        if self.suffix == ".png":
            options["--highlights"] = self.highlights_s is not None
            options["--save-film"] = self.save_film is not None
        elif self.suffix in DATA_SUFFIXES:
            options |= {
                "--game": self.game is not None,
                "--follow": self.follow is not None and self.suffix == ".acmi",
                "--size": self.size is not None,
                "--save-film": self.save_film is not None,
                "--speed": self.speed != 1,
                "--blur": self.subframes != 1,
                "--max-size": self.cap_bytes is not None,
                "--view 3d": self.view is ViewKind.SOLID,
                "--camera": self.camera is not None,
                "--highlights": self.highlights_s is not None,
            }
        return options


def clip_request(
    recording: Path, ticks: range, cut: Cut, seat: int = 0, tick_rate: int = TICK_RATE
) -> ExportRequest:
    """An order for part of a flight. The file is named for where the clip starts."""
    minutes, seconds = divmod(ticks.start // tick_rate, 60)
    out = recording.with_name(f"{recording.stem}_{minutes}m{seconds:02}s.mp4")
    from_s, to_s = ticks.start / tick_rate, ticks.stop / tick_rate
    return ExportRequest(recording, out, from_s, to_s, seat=seat, cut=cut)
