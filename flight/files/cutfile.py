"""`NAME.cut.toml`: a cut on disk, beside its recording, in a form that people also edit."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from flight.files.cut import (
    FOV_DEG,
    KEY_CAMERAS,
    MAX_FOV_DEG,
    MAX_SPEED,
    MAX_ZOOM,
    MIN_FOV_DEG,
    MIN_SPEED,
    MIN_ZOOM,
    Bookmark,
    CameraKey,
    Cut,
    KeyPose,
)
from flight.files.tomlfile import read_toml
from flight.files.tomlrewrite import Fields, TomlRewrite
from replay.files import cannot_write, replacing, save_elsewhere
from sim.setup.table import SetupError, Table, shown
from sim.units import TICK_RATE

__all__ = ["add_bookmark", "cut_path", "load_cut", "save_cut", "save_cut_elsewhere"]

# It rises with any new key, so that an older release can tell a newer file from a mistyped one.
# A file says the lowest that describes it: only keys set in 3D need 2.
_FLAT_FORMAT, _FORMAT = 1, 2

_MAX_TIME_S = 24 * 3600
_MAX_COORDINATE_M = 1e6
_MAX_ENTRIES = 10_000
_CLOCK = re.compile(r"(?:(?:(\d{1,2}):)?(\d{1,4}):(?=[0-5]?\d\b))?(\d{1,5}(?:\.\d*)?)", re.ASCII)
_HEADING = (
    "# Camera keys, bookmarks and marks for the recording beside this file. Times are seconds.\n"
    f"format = {_FLAT_FORMAT}\n"
)


def cut_path(recording: Path) -> Path:
    stem = recording.stem if recording.suffix.lower() == ".a22" else recording.name
    return recording.with_name(f"{stem}.cut.toml")


def load_cut(recording: Path, tick_rate: int = TICK_RATE) -> Cut:
    """An empty cut if there is no file. Raises ReplayError with the line of every fault."""
    return _sorted_cut(*_read(cut_path(recording), tick_rate))


def save_cut(recording: Path, cut: Cut, tick_rate: int = TICK_RATE) -> None:
    """Changes only what differs, and keeps every comment. A file with a fault is left alone."""
    path = cut_path(recording)
    marks, keys, bookmarks = _read(path, tick_rate)
    if _sorted_cut(marks, keys, bookmarks) == cut:
        return
    text = read_toml(path).text if path.exists() else _HEADING
    try:
        with replacing(path) as file:
            file.write(_rewritten(text, marks, keys, bookmarks, cut, tick_rate))
    except OSError as error:
        raise cannot_write(path, error) from None


def save_cut_elsewhere(recording: Path, cut: Cut, tick_rate: int = TICK_RATE) -> Path | None:
    """For a cut whose own file cannot be written. None if there is no room anywhere."""
    spare = cut_path(recording.with_stem(f"{recording.stem[:60]}-unsaved"))
    return save_elsewhere(spare, _rewritten(_HEADING, Cut(), [], [], cut, tick_rate))


def add_bookmark(recording: Path, tick: int) -> None:
    cut = load_cut(recording)
    if tick not in [bookmark.tick for bookmark in cut.bookmarks]:
        save_cut(recording, cut.with_bookmark(Bookmark(tick)))


def _rewritten(
    text: str, marks: Cut, keys: list[CameraKey], bookmarks: list[Bookmark], cut: Cut, rate: int
) -> bytes:
    rewrite, solid = TomlRewrite(text), any(key.solid for key in cut.keys)
    if solid or any(key.solid for key in keys):
        rewrite.change({}, {"format": _FORMAT if solid else _FLAT_FORMAT})
    rewrite.change(_mark_fields(marks, rate), _mark_fields(cut, rate))
    before, after = ([key_fields(it, rate) for it in each] for each in (keys, cut.keys))
    rewrite.change_tables("key", before, after)
    before, after = (
        [_bookmark_fields(it, rate) for it in each] for each in (bookmarks, cut.bookmarks)
    )
    rewrite.change_tables("bookmark", before, after)
    return rewrite.text().encode()


def _read(path: Path, rate: int) -> tuple[Cut, list[CameraKey], list[Bookmark]]:
    """The marks, then the keys and bookmarks in the order of the file."""
    if not os.path.lexists(path):
        return Cut(), [], []
    return read_toml(path).check(lambda table: _read_all(table, rate))


def _read_all(table: Table, rate: int) -> tuple[Cut, list[CameraKey], list[Bookmark]]:
    if (format := table.whole("format", 1, 9999, 1)) > _FORMAT:
        table.fault("format", f"{format} is from a newer Angels 22; this one reads {_FORMAT}")
        raise SetupError([])  # A newer file's unknown keys are not reported.
    first, last = (
        _read_tick(table, key, rate) if table.has(key) else None for key in ("in", "out")
    )
    if last is not None and last <= (first or 0):
        table.fault("out", "must come after the in mark")
    keys, bookmark_tables = read_keys(table, "key", rate), table.tables("bookmark", _MAX_ENTRIES)
    bookmarks = [
        Bookmark(tick, entry.text("name", "")) for entry, tick in _with_ticks(bookmark_tables, rate)
    ]
    for each in bookmark_tables:
        each.finish()
    return Cut(in_tick=first, out_tick=last), keys, bookmarks


def read_keys(table: Table, name: str, rate: int) -> list[CameraKey]:
    """An array of camera keys, in the order of the file."""
    tables = table.tables(name, _MAX_ENTRIES)
    keys = [_read_key(*each) for each in _with_ticks(tables, rate)]
    for each in tables:
        each.finish()
    return keys


def _with_ticks(tables: list[Table], rate: int) -> Iterator[tuple[Table, int]]:
    taken = set()
    for table in tables:
        faults = len(table.faults)
        tick = _read_tick(table, "at", rate)
        if tick in taken and len(table.faults) == faults:
            table.fault("at", "is the same as that of an earlier one")
        taken.add(tick)
        yield table, tick


def _read_tick(table: Table, key: str, rate: int) -> int:
    return round(read_seconds(table, key) * rate)


def read_seconds(table: Table, key: str) -> float:
    text = table.raw(key)
    if not isinstance(text, str):
        return table.number(key, 0, _MAX_TIME_S)
    if match := _CLOCK.fullmatch(text.strip()):
        hours, minutes, seconds = (float(part or 0) for part in match.groups())
        if (total_s := hours * 3600 + minutes * 60 + seconds) <= _MAX_TIME_S:
            return total_s
    table.fault(key, f'must be a time such as 90.5 or "1:30.5", not {shown(text)}')
    return 0


def _read_key(table: Table, tick: int) -> CameraKey:
    place, follow = None, None
    if table.has("x") | table.has("y"):
        x, y = (table.number(axis, -_MAX_COORDINATE_M, _MAX_COORDINATE_M) for axis in "xy")
        place = x, y
    if table.has("follow"):
        follow = table.whole("follow", 1, 2**31 - 1)
        if place:
            table.fault("follow", "cannot go with x and y: a key has a place or follows a thing")
    default = CameraKey(tick)
    zoom = table.number("zoom", MIN_ZOOM, MAX_ZOOM, default.zoom)
    if table.has("zoom") and not (place or follow or table.has("eye") or table.has("camera")):
        table.fault("zoom", "needs x and y, or follow: without them the director chooses the zoom")
    speed = table.number("speed", MIN_SPEED, MAX_SPEED, default.speed)
    ease = table.choice("arrive", ("ease", "cut"), "ease") == "ease"
    pose = _read_pose(table)
    camera = table.choice("camera", KEY_CAMERAS) if table.has("camera") else None
    if pose and camera:
        table.fault("camera", "cannot go with eye and look_at: a key has a pose or names a camera")
    if (pose or camera) and (place or table.has("zoom")):
        table.fault("x" if place else "zoom", "is for a flat key, and cannot go with eye or camera")
    return CameraKey(tick, place, follow, zoom, speed, ease, pose, camera)


def _read_pose(table: Table) -> KeyPose | None:
    if not any(map(table.has, ("eye", "look_at", "roll", "fov"))):
        return None
    eye, look_at = _read_point(table, "eye"), _read_point(table, "look_at")
    if eye == look_at and not (table.is_faulty("eye") or table.is_faulty("look_at")):
        table.fault("look_at", "must differ from eye")
    roll_deg = table.number("roll", -180, 180, 0.0)
    return KeyPose(eye, look_at, roll_deg, table.number("fov", MIN_FOV_DEG, MAX_FOV_DEG, FOV_DEG))


def _read_point(table: Table, key: str) -> tuple[float, float, float]:
    value = table.raw(key)
    if not isinstance(value, list) or len(value) != 3:
        table.fault(key, "must be x, y and z in metres, such as [2400, 120, 300]")
        return 0.0, 0.0, 0.0
    x, y, z = table.numbers(key, -_MAX_COORDINATE_M, _MAX_COORDINATE_M, 3)
    return x, y, z


def _sorted_cut(marks: Cut, keys: list[CameraKey], bookmarks: list[Bookmark]) -> Cut:
    return replace(
        marks,
        keys=tuple(sorted(keys, key=lambda key: key.tick)),
        bookmarks=tuple(sorted(bookmarks, key=lambda bookmark: bookmark.tick)),
    )


def _mark_fields(cut: Cut, rate: int) -> Fields:
    return {"in": _seconds(cut.in_tick, rate), "out": _seconds(cut.out_tick, rate)}


def key_fields(key: CameraKey, rate: int) -> Fields:
    (x, y), pose = key.place or (None, None), key.pose
    return {
        "at": _seconds(key.tick, rate),
        "x": x,
        "y": y,
        "follow": key.follow,
        "zoom": key.zoom if (key.place or key.follow) and not key.solid else None,
        "camera": key.camera,
        "eye": list(pose.eye) if pose else None,
        "look_at": list(pose.look_at) if pose else None,
        "roll": pose.roll_deg if pose else None,
        "fov": pose.fov_deg if pose else None,
        "speed": key.speed,
        "arrive": "ease" if key.ease else "cut",
    }


def _bookmark_fields(bookmark: Bookmark, rate: int) -> Fields:
    return {"at": _seconds(bookmark.tick, rate), "name": bookmark.name or None}


def _seconds(tick: int | None, rate: int) -> float | None:
    return None if tick is None else round(tick / rate, 3)
