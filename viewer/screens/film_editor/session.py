"""A film in the editor, and what can be done to it. The clip in hand is the one at the playhead."""

from dataclasses import replace
from math import ceil
from typing import Any

from flight.files.store import FileStore
from replay.play.transport import Transport
from viewer.film.film import Clip, Film
from viewer.film.footage import Footage

_LAST_FRAME = 0.001  # The film's last picture is this many ticks before its end.
_CAPTION_TICKS = 12


class FilmSession:
    """`film` is the store's, or during a drag what it would be if the drag ended now."""

    def __init__(self, store: FileStore[Film], footage: Footage, transport: Transport) -> None:
        self.store, self.footage, self.transport = store, footage, transport
        self._trial: Film | None = None
        self.source = footage.film_source(store.value)
        self.refresh()

    @property
    def film(self) -> Film:
        return self.source.film

    @property
    def time(self) -> float:
        return max(min(self.transport.time, self.source.timeline.end - _LAST_FRAME), 0.0)

    @property
    def index(self) -> int:
        return self.source.timeline.index_at(self.time) if self.film.clips else 0

    @property
    def clip(self) -> Clip | None:
        return self.film.clips[self.index] if self.film.clips else None

    @property
    def clip_time(self) -> float:
        """The tick of its recording that the clip in hand shows."""
        return self.source.timeline.clip_time(self.index, self.time)

    def refresh(self, force: bool = False) -> None:
        """Follows the store. During a drag the length is held, so the strip keeps its scale."""
        film = self._trial or self.store.value
        if force or film is not self.source.film:
            self.source = self.footage.film_source(film)
        if self._trial is None:
            self.transport.length = ceil(round(self.source.timeline.end, 6))
            self.transport.time = min(self.transport.time, self.transport.length)

    def select(self, index: int, offset: float = 0.0) -> None:
        """Moves the playhead so far into a clip, but not out of it."""
        if clips := self.film.clips:
            index = min(max(index, 0), len(clips) - 1)
            offset = min(max(offset, 0.0), clips[index].length - _LAST_FRAME)
            self.transport.time = self.source.timeline.starts[index] + offset

    def reveal(self, index: int, offset: float = 0.0) -> None:
        """Like `select`, but past the transition and the caption's entry, which would hide it."""
        if 0 <= index < len(self.film.clips):
            timeline, clip = self.source.timeline, self.film.clips[index]
            joining = timeline.dissolve_ticks(index) or timeline.fade_ticks(index)
            entry = max(joining, _CAPTION_TICKS * bool(clip.caption or clip.detail))
            self.select(index, max(offset, min(entry, clip.length / 2)))

    def step(self, direction: int) -> None:
        self.transport.pause()
        self.select(self.index + direction)

    @property
    def trying(self) -> bool:
        return self._trial is not None

    def try_out(self, film: Film | None) -> None:
        self._trial = film
        self.refresh()

    def change(self, film: Film, label: str) -> None:
        self._trial = None
        self.store.change(film, label)
        self.refresh()

    def set_film(self, label: str, **fields: Any) -> None:
        """Changes in a row under one label are one step, until the store settles."""
        self.store.adjust(replace(self.film, **fields), label)
        self.refresh()

    def set_clip(self, label: str, **fields: Any) -> None:
        """The playhead stays on the same moment of the recording."""
        if self.clip:
            index, time, clip = self.index, self.clip_time, replace(self.clip, **fields)
            self.set_film(label, clips=self.film.with_clip(index, clip).clips)
            self.reveal(index, clip.offset_of(time))

    def split(self) -> None:
        if self.clip:
            index, count = self.index, len(self.film.clips)
            self.change(self.film.split(index, round(self.clip_time)), "split a clip")
            if len(self.film.clips) > count:
                self.select(index + 1)

    def duplicate(self) -> None:
        if self.clip:
            index = self.index
            self.change(self.film.duplicate(index), "duplicate a clip")
            self.select(index + 1)

    def remove(self) -> None:
        if self.clip:
            index = self.index
            self.change(self.film.remove(index), "remove a clip")
            self.select(index)

    def move_to(self, to: int) -> None:
        if self.clip and 0 <= to < len(self.film.clips):
            index, offset = self.index, self.clip.offset_of(self.clip_time)
            self.change(self.film.move(index, to), "move a clip")
            self.select(to, offset)

    def move_by(self, places: int) -> None:
        self.move_to(self.index + places)

    def start_here(self) -> None:
        if self.clip:
            index = self.index
            self.change(self.film.trim(index, start=round(self.clip_time)), "trim a clip")
            self.select(index)

    def end_here(self) -> None:
        if self.clip:
            index = self.index
            self.change(self.film.trim(index, end=round(self.clip_time)), "trim a clip")
            self.select(index, self.film.clips[index].length)

    def undo(self, redo: bool = False) -> str | None:
        """Returns the step's label. The playhead goes to the first clip that it changed."""
        before, label = self.film.clips, self.store.undo(redo)
        self.refresh()
        pairs = enumerate(zip(before, self.film.clips, strict=False))
        first = next((at for at, (old, new) in pairs if old is not new), len(before))
        if before != self.film.clips and first != self.index:
            self.select(first)
        return label
