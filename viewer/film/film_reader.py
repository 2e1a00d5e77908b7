"""Reads `NAME.film.toml`, which people also write by hand."""

import os
from dataclasses import replace
from pathlib import Path

from flight.files.cut import MAX_SPEED, MIN_SPEED
from flight.files.cutfile import read_keys, read_seconds
from flight.files.paths import typed_path
from flight.files.tomlfile import TomlFile, read_toml
from replay.limits import MAX_SEATS
from sim.setup.table import SetupError, Table, shown
from sim.units import TICK_RATE
from viewer.camera.choice import CAMERAS, FOLLOWING_CAMERAS, SOLID_CAMERAS
from viewer.camera.perspective import ViewKind
from viewer.film.film import (
    MAX_CLIPS,
    MAX_TRANSITION_S,
    OVERLAYS,
    Aspect,
    Clip,
    ClipTransition,
    Film,
)

FILM_SUFFIX = ".film.toml"
FILM_FORMAT = 1  # It rises with any new key, so that an older release can tell a newer file.

_MAX_WORDS_CHARS = 1000
_MAX_CARD_S = 60
_FILM_KEYS = ("title", "subtitle", "music", "shape", "loudness", "fade_out")
_DEFAULT_FILM, _DEFAULT_CLIP = Film(), Clip(Path(), 0, 0)


def is_film(path: Path) -> bool:
    return path.name.lower().endswith(FILM_SUFFIX)


def film_name(path: Path) -> str:
    return path.name[: -len(FILM_SUFFIX)] if is_film(path) else path.stem


def real_path(path: Path) -> Path:
    """The form of every path in a film, so that a film equals itself once it is saved and read."""
    return Path(os.path.realpath(path))


def load_film(path: Path) -> Film:
    """Raises ReplayError with the line of every fault. It opens no recording and no music."""
    return read_film(read_toml(path))


def read_film(file: TomlFile) -> Film:
    """Keys are sorted by time, and every path is made absolute."""
    film = read_as_written(file)
    clips = [
        replace(it, keys=tuple(sorted(it.keys, key=lambda key: key.tick))) for it in film.clips
    ]
    return replace(film, clips=tuple(clips))


def read_as_written(file: TomlFile) -> Film:
    return file.check(lambda table: _read_film(table, file.path.parent))


def _read_film(table: Table, folder: Path) -> Film:
    if (format := table.whole("format", 1, 9999, 1)) > FILM_FORMAT:
        table.fault("format", f"{format} is from a newer Angels 22; this one reads {FILM_FORMAT}")
        raise SetupError([])  # A newer file's unknown keys are not reported.
    default, levelled = _DEFAULT_FILM, table.raw("loudness") is not False
    return Film(
        tuple(_read_clip(clip, folder) for clip in table.tables("clips", MAX_CLIPS)),
        title=table.text("title", "", _MAX_WORDS_CHARS),
        subtitle=table.text("subtitle", "", _MAX_WORDS_CHARS),
        title_s=table.number("title_seconds", 0, _MAX_CARD_S, default.title_s),
        aspect=Aspect(table.choice("shape", [it.value for it in Aspect], default.aspect.value)),
        music=_read_path(table, "music", folder) if table.has("music") else None,
        music_from_s=read_seconds(table, "music_from") if table.has("music_from") else 0.0,
        music_volume=table.number("music_volume", 0, 10, default.music_volume),
        loudness_lufs=table.number("loudness", -40, -8, default.loudness_lufs)
        if levelled
        else None,
        fade_out_s=table.number("fade_out", 0, _MAX_CARD_S, default.fade_out_s),
    )


def _read_clip(table: Table, folder: Path) -> Clip:
    default, transitions = _DEFAULT_CLIP, [it.value for it in ClipTransition]
    overlays = table.choices("overlays", OVERLAYS, len(OVERLAYS))
    view = table.choice("view", [it.value for it in ViewKind], "")
    clip = Clip(
        _read_path(table, "recording", folder),
        _read_time(table, "from"),
        _read_time(table, "to"),
        speed=table.number("speed", MIN_SPEED, MAX_SPEED, default.speed),
        camera=table.choice("camera", CAMERAS, "") or None,
        view=ViewKind(view) if view else None,
        follow=table.whole("follow", 1, 2**31 - 1) if table.has("follow") else None,
        seat=table.whole("seat", 0, MAX_SEATS - 1) if table.has("seat") else None,
        keys=tuple(read_keys(table, "keys", TICK_RATE)),
        hud=table.flag("hud", default.hud),
        overlays=tuple(overlays),
        ghost=_read_path(table, "ghost", folder) if table.has("ghost") else None,
        caption=table.text("caption", "", _MAX_WORDS_CHARS),
        detail=table.text("detail", "", _MAX_WORDS_CHARS),
        caption_at=_optional_time(table, "caption_at"),
        chapter=table.text("chapter", "", _MAX_WORDS_CHARS),
        slow_at=_optional_time(table, "slow_at"),
        slow_speed=table.number("slow_speed", MIN_SPEED, 1, default.slow_speed),
        results_at=_optional_time(table, "results_at"),
        transition=ClipTransition(
            table.choice("transition", transitions, default.transition.value)
        ),
        transition_s=table.number("transition_seconds", 0, MAX_TRANSITION_S, default.transition_s),
        recording_id=table.name("id", ""),
    )
    if clip.end <= clip.start and not (table.is_faulty("from") or table.is_faulty("to")):
        table.fault("to", f"must come after from, which is {shown(table.raw('from'))}")
    if clip.view is ViewKind.FLAT and clip.camera in SOLID_CAMERAS:
        table.fault("camera", f'the {clip.camera} camera needs view = "3d"')
    if clip.follow is not None and clip.camera not in (None, *FOLLOWING_CAMERAS):
        table.fault("follow", f'cannot go with the {clip.camera} camera; use camera = "follow"')
    for key in _FILM_KEYS:
        if table.has(key):
            table.fault(key, "is for the whole film, so it must stand above the first [[clips]]")
    table.finish()
    return clip


def _read_path(table: Table, key: str, folder: Path) -> Path:
    """Backslashes count as slashes, so that a film made on Windows opens anywhere."""
    text = table.text(key)
    if any(letter < " " for letter in text):
        table.fault(key, f"{shown(text)} is not a file's name; write folders with /, not \\")
        return folder
    if not text.strip() and not table.is_faulty(key):
        table.fault(key, "must name a file")
    return real_path(folder / typed_path(text.replace("\\", "/")))


def _optional_time(table: Table, key: str) -> float | None:
    return _read_time(table, key) if table.has(key) else None


def _read_time(table: Table, key: str) -> float:
    """In ticks. A tick's time rounded to a thousandth of a second means that very tick."""
    seconds = read_seconds(table, key)
    tick = round(seconds * TICK_RATE)
    return (
        tick if round(tick / TICK_RATE, 3) == round(seconds, 6) else round(seconds * TICK_RATE, 6)
    )
