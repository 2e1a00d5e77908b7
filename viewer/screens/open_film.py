"""The film that is being made. It stays open from one screen to the next, with its undo steps."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from flight.files.store import FileStore
from sim.units import TICK_RATE
from viewer.film.film import MAX_CLIPS, Clip, Film
from viewer.film.film_reader import FILM_SUFFIX, real_path
from viewer.film.film_writer import FilmFile


class OpenFilm:
    def __init__(self, notify: Callable[[str], object], warn: Callable[[str], object]) -> None:
        self._notify, self._warn = notify, warn
        self._open: tuple[Path, FileStore[Film]] | None = None

    def path_for(self, recording: Path) -> Path:
        """The open film, or else the one that is named after the recording."""
        return self._open[0] if self._open else recording.with_name(recording.stem + FILM_SUFFIX)

    def store(self, path: Path) -> FileStore[Film]:
        """Makes this the open film. Its file is not written until it has something to hold."""
        path = path.absolute()
        if self._open is None or self._open[0] != path:
            self.close()
            self._open = path, FileStore("film", FilmFile(path), Film(), self._warn)
        self._open[1].sync()
        return self._open[1]

    def add(self, clip: Clip) -> None:
        """Adds it at the end, and says so."""
        store = self.store(path := self.path_for(clip.recording))
        if len(store.value.clips) == MAX_CLIPS:
            self._notify(f"A film holds at most {MAX_CLIPS:,} clips.")
            return
        ghost = clip.ghost and real_path(clip.ghost)
        clip = replace(clip, recording=real_path(clip.recording), ghost=ghost)
        store.change(store.value.add(clip), "add a clip")
        added = f"Clip {len(store.value.clips)} of {path.name}: {clip.length / TICK_RATE:.1f} s."
        self._notify(" ".join([added, *store.troubles()]))

    def close(self, path: Path | None = None) -> None:
        """With a path, only if that is the open film."""
        if self._open and (path is None or path.absolute() == self._open[0]):
            self._open[1].close()
            self._open = None
