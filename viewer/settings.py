"""The player's settings and their file. No recording depends on them."""

import os
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from platformdirs import user_config_path

from flight import GAME_NAME
from flight.files.folders import make_folder
from flight.files.notices import showing_notices
from flight.files.textfile import save_text
from flight.files.tomlfile import read_toml
from flight.files.tomlrewrite import TomlRewrite
from flight.missions.difficulty import DIFFICULTIES, NORMAL
from replay import ReplayError
from sim.setup.table import Table, plain, unknown
from viewer.controls import DEFAULT_BINDINGS, KEY_NAMES, SCANCODES

MAX_KEYS = 2  # For one action.

_SHARES = "volume", "shake", "flashes"
_FLAGS = "invert_pitch", "fullscreen", "adapt_quality"


@dataclass
class Settings:
    volume: float = 0.8
    shake: float = 1.0
    flashes: float = 1.0
    invert_pitch: bool = False
    fullscreen: bool = False
    adapt_quality: bool = True
    difficulty: str = NORMAL
    keys: dict[str, tuple[int, ...]] = field(default_factory=lambda: dict(DEFAULT_BINDINGS))

    def bind(self, action: str, scancode: int) -> None:
        """Makes it the action's first key, and takes it from any other action."""
        for name, keys in self.keys.items():
            self.keys[name] = tuple(key for key in keys if key != scancode)
        self.keys[action] = (scancode, *self.keys[action])[:MAX_KEYS]


def settings_path() -> Path:
    """`$A22_SETTINGS`, else a file in the user's configuration folder."""
    if chosen := os.environ.get("A22_SETTINGS"):
        return Path(chosen).expanduser()
    return user_config_path(GAME_NAME, appauthor=False) / "settings.toml"


class SettingsFile:
    """Saving keeps the file's comments and spellings, and leaves a faulty file alone."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._saved = _as_written(Settings())

    def load(self, on_fault: Callable[[str], object]) -> Settings:
        try:
            with showing_notices(on_fault):
                settings = self._read()
        except ReplayError as error:
            on_fault(f"using the usual settings: {error}")
            settings = Settings()
        self._saved = _as_written(settings)
        return settings

    def save(self, settings: Settings) -> None:
        """Writes only the changed settings, so that edits made by hand meanwhile are kept."""
        wanted = _as_written(settings)
        if wanted == self._saved:
            return
        self._read()
        rewrite = TomlRewrite(read_toml(self.path).text if self.path.exists() else "")
        rewrite.change(self._saved, wanted)
        make_folder(self.path.parent)
        save_text(self.path, rewrite.text())
        self._saved = wanted

    def _read(self) -> Settings:
        if not os.path.lexists(self.path):
            return Settings()
        return read_toml(self.path).check(_settings_from)


def _settings_from(table: Table) -> Settings:
    settings = Settings()
    for name in _SHARES:
        setattr(settings, name, table.number(name, 0.0, 1.0, getattr(settings, name)))
    for name in _FLAGS:
        setattr(settings, name, table.flag(name, getattr(settings, name)))
    settings.difficulty = table.choice("difficulty", DIFFICULTIES, NORMAL)
    keys, owners = table.table("keys"), dict[int, str]()
    for action in filter(keys.has, DEFAULT_BINDINGS):
        settings.keys[action] = ()
        for scancode in reversed(_scancodes(keys, action)):
            if owners.setdefault(scancode, action) != action:
                keys.fault(action, f"{KEY_NAMES[scancode]!r} is already for {owners[scancode]!r}")
            settings.bind(action, scancode)
    keys.finish()
    return settings


def _scancodes(keys: Table, action: str) -> list[int]:
    value = keys.raw(action)
    names = keys.items(action, MAX_KEYS) if isinstance(value, list) else [value]
    spellings = [plain(str(name)) for name in names]
    for spelling in spellings:
        if spelling not in SCANCODES:
            keys.fault(action, unknown("key name", spelling, SCANCODES))
    return [SCANCODES[spelling] for spelling in spellings if spelling in SCANCODES]


def _as_written(settings: Settings) -> dict[str, Any]:
    keys = {action: [KEY_NAMES[key] for key in keys] for action, keys in settings.keys.items()}
    return asdict(settings) | {"keys": keys}
