"""Writes `NAME.film.toml`, and keeps the layout and comments of what is there."""

import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from flight.files.cut import CameraKey
from flight.files.cutfile import key_fields
from flight.files.textfile import save_text
from flight.files.tomlfile import TomlFile, parse_toml, read_toml
from flight.files.tomlrewrite import Fields
from flight.files.tomlsections import TomlSection, join_sections, match_tables, split_sections
from replay import clock
from replay.files import save_elsewhere
from sim.setup.table import Fault
from sim.units import TICK_RATE
from viewer.film.film import MAX_CLIPS, Clip, Film
from viewer.film.film_reader import (
    FILM_FORMAT,
    FILM_SUFFIX,
    film_name,
    read_as_written,
    read_film,
    real_path,
)

_HEADING = (
    "# A film for a22 export and a22 watch. Paths are relative to this file.\n"
    f"format = {FILM_FORMAT}\n"
)
_NEW_CLIP, _NEW_KEY = TomlSection("\n[[clips]]\n"), TomlSection("\n[[clips.keys]]\n")
_DEFAULT_FILM, _DEFAULT_CLIP = Film(), Clip(Path(), 0, 0)
_CACHED_CLIPS, _CACHED_KEYS = 3 * MAX_CLIPS, 20_000


def save_film(path: Path, film: Film, fresh: bool = False) -> None:
    """Changes only what differs. A file with a fault is left alone, unless `fresh` replaces it."""
    file = FilmFile(path)
    if fresh or not os.path.lexists(path) or file.read() != film:
        file.write(film)


class FilmFile:
    """It keeps what it has parsed and written, so that saving after each edit is quick."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._film = Film()
        self._rewrite = FilmRewrite(parse_toml(_HEADING, path), path.parent)

    def read(self) -> Film:
        """If the file has gone, the film is as it last was."""
        if os.path.lexists(self.path):
            file = read_toml(self.path)
            self._film, self._rewrite = read_film(file), FilmRewrite(file, self.path.parent)
        return self._film

    def write(self, film: Film) -> None:
        save_text(self.path, self._rewrite.text(film))
        self._film = film

    def write_elsewhere(self, film: Film) -> Path | None:
        """For when its own file cannot be written. The paths are absolute, so it opens anywhere."""
        spare = self.path.with_name(f"{film_name(self.path)[:60]}-unsaved{FILM_SUFFIX}")
        text = FilmRewrite(parse_toml(_HEADING, spare), None).text(film)
        return save_elsewhere(spare, text.encode(errors="replace"))


class FilmRewrite:
    """Moves whole sections of text, and parses again only those that changed."""

    def __init__(self, file: TomlFile, folder: Path | None) -> None:
        self._text, self._folder = file.text, folder and real_path(folder)
        self._old = old = read_as_written(file)
        self._clip_lines = [file.line_of(Fault(("clips", at), "")) for at in range(len(old.clips))]
        self._key_lines = [
            [file.line_of(Fault(("clips", at, "keys", key), "")) for key in range(len(clip.keys))]
            for at, clip in enumerate(old.clips)
        ]
        key_lines = [line for lines in self._key_lines for line in lines]
        self._sections = split_sections(file.text, self._clip_lines + key_lines)
        self._clip_fields = lru_cache(_CACHED_CLIPS)(self._fields_of)
        self._clip_sections = lru_cache(_CACHED_CLIPS)(self._write_clip)
        self._key_sections = lru_cache(_CACHED_CLIPS)(self._write_keys)

    def text(self, film: Film) -> str:
        return self._text if film == self._old else join_sections(self._new(film), self._text)

    def _new(self, film: Film) -> Iterator[TomlSection]:
        old = self._old
        headed = bool(old.clips) and self._clip_lines[0] in self._sections
        before, after = self._film_fields(old), self._film_fields(film)
        yield self._sections[0].changed(before, after if headed else {**after, "clips": None})
        old_clips = [self._clip_fields(clip) for clip in old.clips] if headed else []
        new_clips = [self._clip_fields(clip) for clip in film.clips]
        matches = match_tables(old_clips, new_clips)
        for clip, at in zip(film.clips, matches, strict=True):
            yield from self._clip_sections(clip, at)

    def _write_clip(self, clip: Clip, at: int | None) -> list[TomlSection]:
        fields = self._clip_fields(clip)
        if at is None:
            return [_NEW_CLIP.changed({}, fields), *self._key_sections(clip.keys, None)]
        old, lines = self._old.clips[at], self._key_lines[at]
        section, before = self._sections[self._clip_lines[at]], self._clip_fields(old)
        if lines and lines[0] in self._sections:
            return [section.changed(before, fields), *self._key_sections(clip.keys, at)]
        if clip.keys == old.keys:
            return [section.changed(before, fields)]
        # Keys that were written inline become tables.
        section = section.changed(before, {**fields, "keys": None})
        return [section, *self._key_sections(clip.keys, None)]

    def _write_keys(self, keys: tuple[CameraKey, ...], old_clip: int | None) -> list[TomlSection]:
        if old_clip is None:
            return [_new_key(key) for key in keys]
        old_keys = self._old.clips[old_clip].keys
        tables = [self._sections[line] for line in self._key_lines[old_clip]]
        sections = dict(zip(old_keys, tables, strict=True))
        wanted = set(keys)
        gone = [key for key in old_keys if key not in wanted]
        fresh = [key for key in keys if key not in sections]
        before, after = ([key_fields(it, TICK_RATE) for it in each] for each in (gone, fresh))
        for key, fields, at in zip(fresh, after, match_tables(before, after), strict=True):
            sections[key] = (
                _new_key(key) if at is None else sections[gone[at]].changed(before[at], fields)
            )
        return [sections[key] for key in keys]

    def _film_fields(self, film: Film) -> Fields:
        default, loudness = _DEFAULT_FILM, film.loudness_lufs
        return {
            "title": film.title or None,
            "subtitle": film.subtitle or None,
            "title_seconds": _unless(film.title_s, default.title_s),
            "shape": _unless(film.aspect.value, default.aspect.value),
            "music": self._relative(film.music),
            "music_from": film.music_from_s or None,
            "music_volume": _unless(film.music_volume, default.music_volume),
            "loudness": False if loudness is None else _unless(loudness, default.loudness_lufs),
            "fade_out": film.fade_out_s or None,
        }

    def _fields_of(self, clip: Clip) -> Fields:
        default = _DEFAULT_CLIP
        return {
            "recording": self._relative(clip.recording),
            "id": clip.recording_id or None,
            "from": _time(clip.start),
            "to": _time(clip.end),
            "speed": _unless(clip.speed, default.speed),
            "camera": clip.camera,
            "view": clip.view and clip.view.value,
            "follow": clip.follow,
            "seat": clip.seat,
            "hud": _unless(clip.hud, default.hud),
            "overlays": list(clip.overlays) or None,
            "ghost": self._relative(clip.ghost),
            "caption": clip.caption or None,
            "detail": clip.detail or None,
            "caption_at": _time(clip.caption_at),
            "chapter": clip.chapter or None,
            "slow_at": _time(clip.slow_at),
            "slow_speed": _unless(clip.slow_speed, default.slow_speed),
            "results_at": _time(clip.results_at),
            "transition": _unless(clip.transition.value, default.transition.value),
            "transition_seconds": _unless(clip.transition_s, default.transition_s),
        }

    def _relative(self, path: Path | None) -> str | None:
        if path is None:
            return None
        path, folder = real_path(path), self._folder
        if folder is None or folder.drive != path.drive:
            return path.as_posix()
        return Path(os.path.relpath(path, folder)).as_posix()


@lru_cache(_CACHED_KEYS)
def _new_key(key: CameraKey) -> TomlSection:
    return _NEW_KEY.changed({}, key_fields(key, TICK_RATE))


def _unless(value: object, default: object) -> object:
    return None if value == default else value


def _time(ticks: float | None) -> str | None:
    """A whole tick needs three decimals. A time between ticks gets all that it needs."""
    if ticks is None:
        return None
    whole, _, decimals = f"{ticks / TICK_RATE:.{3 if ticks % 1 == 0 else 9}f}".partition(".")
    return clock(int(whole), 1) + f".{decimals}".rstrip("0").rstrip(".")
