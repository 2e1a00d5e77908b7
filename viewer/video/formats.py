"""The file formats, and how each is encoded at each quality."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, prod

from viewer.source.protocol import Size
from viewer.video.plan import VideoQuality, VideoSettings

Options = Mapping[str, str]

# The most that H.264 allows below level 6, in macroblocks of 16×16 pixels.
_MAX_LEVEL_5_BLOCKS, _MAX_LEVEL_5_BLOCKS_PER_S = 36_864, 2_073_600


@dataclass(frozen=True)
class Format:
    """`min_bpp` is the lowest number of bits per pixel per frame that still looks acceptable."""

    container: str
    video_codec: str
    min_bpp: float
    pixel_format: str = "yuv420p"
    qualities: Mapping[VideoQuality, Options] = field(default_factory=dict)
    audio_codec: str | None = None
    container_options: Options = field(default_factory=dict)
    default_size: Size = (1920, 1080)
    default_fps: Fraction = Fraction(60)
    max_fps: int = 1000

    @property
    def lossy(self) -> bool:
        """Whether the encoder can be held to a bit rate."""
        return bool(self.qualities)


_VP9 = {"row-mt": "1", "deadline": "realtime"}

MP4 = Format(
    "mp4",
    "libx264",
    min_bpp=0.015,
    qualities={
        VideoQuality.DRAFT: {"preset": "ultrafast", "crf": "27"},
        VideoQuality.SHARE: {"preset": "veryfast", "crf": "20"},
        VideoQuality.BEST: {"preset": "medium", "crf": "15"},
    },
    audio_codec="aac",
    container_options={"movflags": "+faststart"},
)
# WebM keeps its index at the end, because FFmpeg garbles the chapters when it moves the index.
WEBM = Format(
    "webm",
    "libvpx-vp9",
    min_bpp=0.02,
    qualities={
        VideoQuality.DRAFT: {**_VP9, "cpu-used": "8", "crf": "40"},
        VideoQuality.SHARE: {**_VP9, "cpu-used": "7", "crf": "28"},
        VideoQuality.BEST: {**_VP9, "deadline": "good", "cpu-used": "3", "crf": "20"},
    },
    audio_codec="libopus",
)
# A GIF counts time in hundredths of a second, and browsers slow down a frame of just one.
GIF = Format(
    "gif", "gif", 0.6, "pal8", default_size=(640, 360), default_fps=Fraction(25), max_fps=50
)
PNG = Format("image2pipe", "png", 2.0, "rgb24")

FORMATS = {".mp4": MP4, ".webm": WEBM, ".gif": GIF, ".png": PNG}


def needs_level_6(settings: VideoSettings) -> bool:
    blocks = prod(ceil(side / 16) for side in settings.size)
    return blocks > _MAX_LEVEL_5_BLOCKS or blocks * settings.fps > _MAX_LEVEL_5_BLOCKS_PER_S
