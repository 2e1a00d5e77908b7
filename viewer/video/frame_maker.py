"""Makes one frame of a video at a time: its picture in a slot of memory, and its sound."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pygame

from viewer.source.protocol import FrameSource, Stereo
from viewer.video.allocator import keep_freed_memory
from viewer.video.colours import Layout, PlaneConverter
from viewer.video.plan import VideoPlan, VideoSettings


class FrameMaker:
    """The slots are buffers that hold one picture each, in `layout`."""

    def __init__(
        self, plan: VideoPlan, settings: VideoSettings, layout: Layout, slots: Sequence[Any]
    ) -> None:
        keep_freed_memory()
        self._plan, self._settings = plan, settings
        self._schedule = plan.schedule(settings.fps)
        self._slots = [layout.view(slot, settings.size) for slot in slots]
        self._store = PlaneConverter() if layout is Layout.YUV else np.copyto
        # Always drawing on the same memory keeps it in the processor's cache.
        self._pixels = Layout.BGRA.view(Layout.BGRA.allocate(settings.size), settings.size)
        self._surface = pygame.image.frombuffer(self._pixels.data, settings.size, "BGRA")
        self._surface.set_alpha(None)  # Blits onto an opaque surface are faster.

    @cached_property
    def _source(self) -> FrameSource:
        """It is opened by the thread that draws."""
        return self._plan.open_source()

    def make(self, frame: int, slot: int | None) -> Stereo | None:
        """With no slot the picture is dropped, which serves to warm up."""
        frame_time = self._schedule[frame]
        self._source.draw(self._surface, frame_time)
        if slot is not None:
            self._store(self._slots[slot], self._pixels)
        if not self._settings.audio_bps:
            return None
        return self._source.sound(self._settings.size, frame_time, self._schedule.samples(frame))
