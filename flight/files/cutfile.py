"""`NAME.cut.toml`: a cut on disk, beside its recording, in a form that people also edit."""

import datetime
import os
import re
from collections.abc import Iterator, Sequence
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
from flight.files.folders import SUFFIX
from flight.files.textfile import save_text
from flight.files.tomlfile import TomlFile, parse_toml, read_toml
from flight.files.tomlrewrite import Fields
from flight.files.tomlsections import TomlSection, join_sections, split_sections
from replay.files import save_elsewhere
from sim.setup.table import Fault, SetupError, Table, shown
from sim.units import TICK_RATE

__all__ = ["CutFile", "add_bookmark", "cut_path", "load_cut", "save_cut"]

_Entry = CameraKey | Bookmark
_Sections = dict[_Entry, TomlSection]  # In the order of the file.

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
    stem = recording.stem if recording.suffix.lower() == SUFFIX else recording.name
    return recording.with_name(f"{stem}.cut.toml")


def load_cut(recording: Path, tick_rate: int = TICK_RATE) -> Cut:
    """An empty cut if there is no file. Raises ReplayError with the line of every fault."""
    file = _read_or_start(cut_path(recording))
    return _sorted_cut(*file.check(lambda table: _read_all(table, tick_rate)))


def save_cut(recording: Path, cut: Cut) -> None:
    """Changes only what differs, and keeps every comment. A file with a fault is left alone."""
    file = CutFile(recording)
    if file.read() != cut:
        file.write(cut)


def add_bookmark(recording: Path, tick: int) -> None:
    cut = load_cut(recording)
    if tick not in [bookmark.tick for bookmark in cut.bookmarks]:
        save_cut(recording, cut.with_bookmark(Bookmark(tick)))


class CutFile:
    """It keeps its text as sections, so that a save parses only the entries that changed."""

    def __init__(self, recording: Path, tick_rate: int = TICK_RATE) -> None:
        self.path = cut_path(recording)
        self._recording, self._rate = recording, tick_rate
        self._take(parse_toml(_HEADING, self.path))

    def read(self) -> Cut:
        self._take(_read_or_start(self.path))
        return self._cut

    def write(self, cut: Cut) -> None:
        save_text(self.path, self._text(cut))

    def write_elsewhere(self, cut: Cut) -> Path | None:
        """For a cut whose own file cannot be written. None if there is no room anywhere."""
        spare = CutFile(
            self._recording.with_stem(f"{self._recording.stem[:60]}-unsaved"), self._rate
        )
        return save_elsewhere(spare.path, spare._text(cut).encode())

    def _take(self, file: TomlFile) -> None:
        marks, keys, bookmarks = file.check(lambda table: _read_all(table, self._rate))
        self._file, self._cut = file, _sorted_cut(marks, keys, bookmarks)
        arrays: dict[str, Sequence[_Entry]] = {"key": keys, "bookmark": bookmarks}
        lines = {
            file.line_of(Fault((name, index), "")): entry
            for name, entries in arrays.items()
            for index, entry in enumerate(entries)
        }
        sections = split_sections(file.text, lines)
        # An array that was written inline is taken out, and its entries become tables.
        self._top = sections.pop(0).changed({}, dict.fromkeys(arrays))
        self._sections = {lines[line]: section for line, section in sections.items()}

    def _text(self, cut: Cut) -> str:
        top, old = self._top, self._sections
        top = top.changed(_top_fields(self._cut, self._rate), _top_fields(cut, self._rate))
        wanted: list[_Entry] = [*cut.keys, *cut.bookmarks]
        kept, fresh = set(wanted), [entry for entry in wanted if entry not in old]
        by_tick = {(type(entry), entry.tick): entry for entry in fresh}
        gone = [entry for entry in old if entry not in kept]
        successors = {entry: by_tick.pop((type(entry), entry.tick), None) for entry in gone}
        for entry in (entry for entry in gone if successors[entry] is None):
            # An entry that was moved to another tick keeps its table too.
            if moved := next((place for place in by_tick if place[0] is type(entry)), None):
                successors[entry] = by_tick.pop(moved)
        new: _Sections = {}
        for entry, section in old.items():
            if entry in kept:
                new[entry] = section
            elif successor := successors[entry]:
                new[successor] = section.changed(self._fields(entry), self._fields(successor))
        for entry in by_tick.values():
            name = "key" if isinstance(entry, CameraKey) else "bookmark"
            new[entry] = TomlSection(f"\n[[{name}]]\n").changed({}, self._fields(entry))
        self._cut, self._top, self._sections = cut, top, new
        return join_sections([top, *new.values()], self._file.text)

    def _fields(self, entry: _Entry) -> Fields:
        if isinstance(entry, CameraKey):
            return key_fields(entry, self._rate)
        return {"at": _seconds(entry.tick, self._rate), "name": entry.name or None}


def _read_or_start(path: Path) -> TomlFile:
    return read_toml(path) if os.path.lexists(path) else parse_toml(_HEADING, path)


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
    if isinstance(text, datetime.time):  # TOML takes 00:01:30 without quotes.
        text = text.isoformat()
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


def _top_fields(cut: Cut, rate: int) -> Fields:
    return {
        "format": _FORMAT if any(key.solid for key in cut.keys) else _FLAT_FORMAT,
        "in": _seconds(cut.in_tick, rate),
        "out": _seconds(cut.out_tick, rate),
    }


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


def _seconds(tick: int | None, rate: int) -> float | None:
    return None if tick is None else round(tick / rate, 3)
