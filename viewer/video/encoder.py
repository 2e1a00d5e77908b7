"""Encodes frames and their sound into one file."""

import os
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, cast

import av
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc

from viewer.source.protocol import SAMPLE_RATE, Stereo
from viewer.video.formats import MP4, Format
from viewer.video.loudness import AudioFilter, levelling
from viewer.video.plan import VideoSettings

# With a bit rate limit, the encoder may run this many seconds ahead of it.
BUFFER_S = 1.0

_GROUP_OF_PICTURES_S = 4
_NICENESS = 5


class Encoder:
    def __init__(
        self,
        path: str,
        format: Format,
        settings: VideoSettings,
        title: str,
        gain_db: float | None = None,
    ) -> None:
        self.frames = 0
        self.bytes = 0  # This leaves out the container's overhead.
        self._filter = AudioFilter(*levelling(gain_db))
        self._frame_s = 1 / settings.fps
        self._file = av.open(path, "w", format.container, dict(format.container_options))
        self._file.metadata["title"] = _as_metadata(title)
        self._video = self._add_video(format, settings)
        self._audio = None
        if format.audio_codec and settings.audio_bps:
            stream = self._file.add_stream(format.audio_codec, SAMPLE_RATE, layout="stereo")
            self._audio = cast(av.AudioStream, stream)
            self._audio.codec_context.bit_rate = settings.audio_bps

    def add(self, picture: av.VideoFrame, sound: Stereo | None) -> None:
        if not self.frames:
            _open_at_low_priority(self._video.codec_context)
        picture.pts, picture.time_base = self.frames, self._frame_s
        self._write(self._video.encode(picture))
        self.frames += 1
        if sound is not None:
            self._add_sound(sound)

    def finish(self, chapters: Sequence[tuple[int, str]] = ()) -> None:
        """Drain the encoders and write the index. A chapter is its first frame and its name."""
        self._write(self._video.encode(None))
        self._add_sound(None)
        if self._audio is not None:
            self._write(self._audio.encode(None))
        reached = [(frame, name) for frame, name in chapters if frame < self.frames]
        ends = [frame for frame, _ in reached[1:]] + [self.frames]
        self._file.set_chapters(
            [
                {
                    "id": number,
                    "start": start,
                    "end": ends[number - 1],
                    "time_base": self._frame_s,
                    "metadata": {"title": _as_metadata(name)},
                }
                for number, (start, name) in enumerate(reached, 1)
            ]
        )
        self._file.close()

    def abandon(self) -> None:
        """Closes the file without finishing it, and ignores any error."""
        with suppress(av.FFmpegError, OSError):
            self._file.close()

    def _add_sound(self, sound: Stereo | None) -> None:
        if self._audio is not None:
            for block in self._filter.push(sound):
                self._write(self._audio.encode(block))

    def _add_video(self, format: Format, settings: VideoSettings) -> av.VideoStream:
        options = dict(format.qualities.get(settings.quality, {}))
        if settings.video_bps is not None:
            options["maxrate"] = str(settings.video_bps)
            options["bufsize"] = str(round(settings.video_bps * BUFFER_S))
        stream = cast(
            av.VideoStream, self._file.add_stream(format.video_codec, settings.fps, options)
        )
        codec = stream.codec_context
        codec.width, codec.height = settings.size
        codec.pix_fmt = format.pixel_format
        if format.lossy:
            # libvpx treats `bit_rate` as a limit, but x264 would treat it as a target.
            codec.bit_rate = 0 if format is MP4 else settings.video_bps or 0
            codec.gop_size = max(1, round(_GROUP_OF_PICTURES_S * settings.fps))
            codec.thread_type = "AUTO"
            codec.colorspace, codec.color_range = Colorspace.ITU709, ColorRange.MPEG
            codec.color_primaries, codec.color_trc = ColorPrimaries.BT709, ColorTrc.BT709
        return stream

    def _write(self, packets: "Sequence[av.Packet[Any]]") -> None:
        for packet in packets:
            self.bytes += packet.size
            self._file.mux(packet)


def _as_metadata(text: str) -> str:
    """A title taken from a file's name may hold bytes that UTF-8 cannot encode."""
    return text.encode(errors="replace").decode()


def _open_at_low_priority(codec: av.CodecContext) -> None:
    """Lowers the priority of the encoder's threads, so that they do not starve the drawing thread.

    On Linux they inherit the priority of the thread that opens the codec.
    """

    def open_it() -> None:
        if sys.platform == "linux":
            os.nice(_NICENESS)
        codec.open()

    with ThreadPoolExecutor(1) as aside:
        aside.submit(open_it).result()
