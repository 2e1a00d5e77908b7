"""Typed reading of nested tables, which gathers every fault and ignores no key."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from typing import Final, final

from sim.limits import MAX_FAULTS, MAX_NAME_CHARS, MAX_TEXT_CHARS

Place = tuple[str | int, ...]

_MAX_NAMES_COMPARED: Final = 300  # Finding the nearest name is slow.


@final
class Fault:
    """`place` is the keys and indexes that lead to the value; `line` counts within a text."""

    def __init__(self, place: Place, message: str, line: int = 0) -> None:
        self.place = place
        self.message = message
        self.line = line

    def __str__(self) -> str:
        steps = [step if isinstance(step, str) else f"#{step + 1}" for step in self.place]
        if self.line:
            steps.append(f"line {self.line}")
        return f"{' '.join(steps)}: {self.message}" if steps else self.message


class SetupError(Exception):
    """A setup or an edit that the rules refuse. Its one argument is the list of faults."""


def plain(name: str) -> str:
    """One spelling for a key or a name, whatever its letter case, spaces and hyphens.

    Only ASCII letters are folded, as Unicode's tables differ between versions of Python.
    """
    return b"_".join(name.encode(errors="replace").lower().replace(b"-", b" ").split()).decode()


def shown(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."


def _instead(value: object) -> str:
    """What stands where a number should."""
    return f"{'without quotes, ' if isinstance(value, str) else ''}not {shown(value)}"


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """A complaint about a name, with the nearest known one."""
    names = sorted(list(known)[:_MAX_NAMES_COMPARED])
    nearest = difflib.get_close_matches(plain(name[:MAX_NAME_CHARS]), names, 1)
    if nearest:
        return f"unknown {what} {shown(name)}; did you mean {nearest[0]!r}?"
    if 0 < len(names) <= 8:
        return f"unknown {what} {shown(name)}; the choices are {', '.join(names)}"
    return f"unknown {what} {shown(name)}"


@final
class Table:
    """Each getter records a fault and returns a safe value, so that reading can go on.

    A default of None makes a key required. Call `finish` to have unread keys reported.
    """

    def __init__(self, value: object, place: Place, faults: list[Fault]) -> None:
        self.place = place
        self.faults = faults
        self._values: dict[str, object] = {}
        self._spellings: dict[str, str] = {}
        self._asked: dict[str, bool] = {}
        if not isinstance(value, dict):
            self.fault("", f"must be a table, not {shown(value)}")
            return
        for spelling, item in value.items():
            key = plain(str(spelling))
            if key in self._values:
                self.fault(str(spelling), f"repeats {self._spellings[key]!r}")
            self._values[key] = item
            self._spellings[key] = str(spelling)

    def names(self) -> list[str]:
        return list(self._values)

    def has(self, key: str) -> bool:
        self._asked[key] = True
        return key in self._values

    def raw(self, key: str) -> object:
        self._asked[key] = True
        return self._values.get(key)

    def fault(self, key: str, message: str, line: int = 0) -> None:
        """Records a fault in a key's value or, with no key, in the table itself."""
        if len(self.faults) >= MAX_FAULTS:
            raise SetupError(self.faults)
        self.faults.append(Fault(self._place_of(key) if key else self.place, message, line))

    def is_faulty(self, key: str) -> bool:
        """Whether a key has had its message, and so should be spared those that follow from it."""
        places = (self.place, self._place_of(key))
        return any(fault.place in places for fault in self.faults)

    def finish(self) -> None:
        for key, spelling in self._spellings.items():
            if key not in self._asked:
                self.fault(key, unknown("key", spelling, self._asked))

    def number(self, key: str, low: float, high: float, default: float | None = None) -> float:
        if not self._present(key, default):
            return low if default is None else default
        return self._in_range(key, self._values[key], low, high)

    def whole(self, key: str, low: int, high: int, default: int | None = None) -> int:
        if not self._present(key, default):
            return low if default is None else default
        value = self._values[key]
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
            self.fault(key, f"must be a whole number from {low} to {high}, {_instead(value)}")
            return low
        return value

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.raw(key)
        if isinstance(value, bool):
            return value
        if value is not None:
            self.fault(key, f"must be true or false, not {shown(value)}")
        return default

    def text(self, key: str, default: str | None = None, most_chars: int = MAX_TEXT_CHARS) -> str:
        if not self._present(key, default):
            return default or ""
        return self._as_text(key, self._values[key], most_chars)

    def name(self, key: str, default: str | None = None) -> str:
        return self.text(key, default, MAX_NAME_CHARS).strip()

    def choice(self, key: str, known: Iterable[str], default: str | None = None) -> str:
        """One of the known names, or else the default, or else an empty text."""
        if not self._present(key, default):
            return default or ""
        return self._known(key, self._values[key], list(known)) or default or ""

    def choices(self, key: str, known: Iterable[str], most: int) -> list[str]:
        names = list(known)
        chosen = [self._known(key, item, names) for item in self.items(key, most)]
        return [name for name in chosen if name]

    def numbers(self, key: str, low: float, high: float, most: int) -> list[float]:
        return [self._in_range(key, item, low, high) for item in self.items(key, most)]

    def table(self, key: str) -> Table:
        """A table within this one; a missing one reads as empty."""
        value = self.raw(key)
        return Table({} if value is None else value, self._place_of(key), self.faults)

    def tables(self, key: str, most: int) -> list[Table]:
        place = self._place_of(key)
        if isinstance(self.raw(key), dict):  # [thing] where [[thing]] was meant
            return [self.table(key)]
        items = self.items(key, most)
        return [Table(item, (*place, at), self.faults) for at, item in enumerate(items)]

    def items(self, key: str, most: int) -> list[object]:
        value = self.raw(key)
        if value is None:
            return []
        if not isinstance(value, list):
            self.fault(key, f"must be a list, not {shown(value)}")
            return []
        if len(value) > most:
            self.fault(key, f"has {len(value):,} entries; the limit is {most:,}")
            return []
        return value

    def _place_of(self, key: str) -> Place:
        return (*self.place, self._spellings.get(key, key))

    def _present(self, key: str, default: object) -> bool:
        if not self.has(key) and default is None:
            self.fault("", f"needs the key {key!r}")
        return key in self._values

    def _in_range(self, key: str, value: object, low: float, high: float) -> float:
        number: float | None = None
        if isinstance(value, float):
            number = value
        elif isinstance(value, int) and not isinstance(value, bool) and value.bit_length() < 53:
            number = float(value)
        if number is None or not low <= number <= high:
            self.fault(key, f"must be a number from {low:g} to {high:g}, {_instead(value)}")
            return low
        return number

    def _as_text(self, key: str, value: object, most_chars: int) -> str:
        if not isinstance(value, str):
            self.fault(key, f"must be text in quotes, not {shown(value)}")
            return ""
        if len(value) > most_chars:
            self.fault(key, f"has {len(value):,} characters; the limit is {most_chars:,}")
            return ""
        return value.encode(errors="replace").decode()  # JSON can hold half a surrogate pair.

    def _known(self, key: str, value: object, names: list[str]) -> str:
        faults = len(self.faults)
        spelling = self._as_text(key, value, MAX_NAME_CHARS)
        if plain(spelling) in names:
            return plain(spelling)
        if len(self.faults) == faults:
            self.fault(key, unknown("name", spelling, names))
        return ""
