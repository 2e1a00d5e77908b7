"""Fits a video into a size cap by lowering the bit rate, then the frame rate, then the size."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil, floor, sqrt

from replay import ReplayError
from viewer.video.encoder import BUFFER_S
from viewer.video.formats import PNG, Format
from viewer.video.plan import VideoSettings

_HEADER_BYTES = 4000
_INDEX_BITS_PER_PACKET = 130
_AUDIO_PACKETS_PER_S = 50
_AUDIO_RATES_BPS = (160_000, 128_000, 96_000, 64_000, 48_000, 32_000)
_AUDIO_SHARE = 0.15
_SMOOTH_FPS, _MIN_FPS = 30, 15
_MIN_PIXELS = 320 * 180
_SHORT_SIDES = (1440, 1080, 900, 720, 540, 480, 360, 270, 216, 180)


class SizeBudget:
    """Chooses settings for a size cap, and chooses again if the file comes out too large."""

    def __init__(
        self, wanted: VideoSettings, format: Format, seconds: float, cap_bytes: int
    ) -> None:
        self.cap_bytes = cap_bytes
        self._format = format
        self._seconds = seconds
        self._steps = list(_steps_down(wanted, format))
        self._usable_share = 1.0

    def plan(self) -> VideoSettings:
        """Returns the best settings that fit. If none do, the error says what length would."""
        bits = 8 * (self.cap_bytes - _HEADER_BYTES) * self._usable_share
        for step in self._steps:
            settings = replace(step, audio_bps=min(step.audio_bps, self._audio_bps(bits)))
            if self._min_bits(settings) <= bits:
                spare = bits - _other_bps(settings) * self._seconds
                video_bps = min(floor(spare / (self._seconds + BUFFER_S)), 1_000_000_000)
                return replace(settings, video_bps=video_bps) if self._format.lossy else settings
        raise ReplayError(self._too_small_message(bits))

    def overshot(self, settings: VideoSettings, size_bytes: float) -> None:
        """Records that these settings gave too large a file, so that the next plan is smaller."""
        # A lossless format has no bit rate to lower, so force the next step down.
        if not self._format.lossy:
            self._usable_share = self._min_bits(settings) / (8 * (self.cap_bytes - _HEADER_BYTES))
        self._usable_share *= 0.93 * self.cap_bytes / size_bytes

    def _audio_bps(self, bits: float) -> int:
        share_bps = _AUDIO_SHARE * bits / self._seconds
        return next((bps for bps in _AUDIO_RATES_BPS if bps <= share_bps), _AUDIO_RATES_BPS[-1])

    def _min_video_bps(self, settings: VideoSettings) -> float:
        return self._format.min_bpp * settings.size[0] * settings.size[1] * float(settings.fps)

    def _min_bits(self, settings: VideoSettings) -> float:
        ahead_s = BUFFER_S if self._format.lossy else 0.0
        video_bits = self._min_video_bps(settings) * (self._seconds + ahead_s)
        return video_bits + _other_bps(settings) * self._seconds

    def _too_small_message(self, bits: float) -> str:
        cap = format_bytes(self.cap_bytes)
        if self._format is PNG:
            return f"no still worth seeing fits in {cap}"
        least = self._steps[-1]
        least = replace(least, audio_bps=min(least.audio_bps, _AUDIO_RATES_BPS[-1]))
        excess_s = (self._min_bits(least) - bits) / (self._min_video_bps(least) + _other_bps(least))
        fitting_s = floor(10 * (self._seconds - excess_s)) / 10
        advice = f"about {fitting_s:g} s would" if fitting_s > 0 else "nor would any length"
        return f"{self._seconds:.1f} s of film cannot fit in {cap}; {advice}"


def format_bytes(size_bytes: int) -> str:
    if size_bytes >= 999_500:
        return f"{size_bytes / 1e6:,.1f} MB"
    return f"{size_bytes / 1e3:.0f} KB" if size_bytes >= 1000 else f"{size_bytes} bytes"


def _other_bps(settings: VideoSettings) -> float:
    packets = float(settings.fps) + (_AUDIO_PACKETS_PER_S if settings.audio_bps else 0)
    return 1.05 * settings.audio_bps + packets * _INDEX_BITS_PER_PACKET


def _steps_down(settings: VideoSettings, format: Format) -> Iterator[VideoSettings]:
    """Yields cheaper and cheaper settings. Dividing `fps` by whole numbers keeps frame times."""
    yield settings
    if format is not PNG:
        settings = replace(settings, fps=settings.fps / ceil(settings.fps / _SMOOTH_FPS))
        yield settings
    width, height = settings.size
    for side in _SHORT_SIDES:
        scale = side / min(width, height)
        if sqrt(_MIN_PIXELS / (width * height)) - 1e-9 <= scale < 1:
            settings = replace(
                settings, size=(2 * round(width * scale / 2), 2 * round(height * scale / 2))
            )
            yield settings
    if format is not PNG:
        yield replace(settings, fps=settings.fps / ceil(settings.fps / _MIN_FPS))
