"""Writes a mission's data over its old text, with a person's layout and comments kept."""

import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable, Integer, Trivia

from flight.editing.draft import Fields, normalised
from flight.files.tomlfile import parse_toml
from flight.files.tomlrewrite import TomlRewrite
from replay import ReplayError
from sim.setup.table import plain

_ROWS = ("seat", "objective", "thing")
_WIDTH = 96
_UNWRITABLE = re.compile(r'\\|"(?="")|[\x00-\x08\x0b-\x1f\x7f]')


def mission_text(old_text: str, data: Fields) -> str:
    """The result is checked by parsing it. If that fails, only the comments are kept."""
    old = parse_toml(old_text, Path())
    with suppress(TOMLKitError, ReplayError):
        rewrite = _MissionRewrite(old.text)
        rewrite.change(normalised(old.data), data)
        if _data_in(text := rewrite.text()) == data:
            return text
    rewrite = _MissionRewrite(old.text)
    rewrite.start_afresh()
    rewrite.change({}, data)
    return rewrite.text()


def _data_in(text: str) -> Fields:
    return normalised(parse_toml(text, Path()).data)


class _MissionRewrite(TomlRewrite):
    """Lays out scripts and long lists, and tells a mission's rows apart by what they hold."""

    def start_afresh(self) -> None:
        self._document = tomlkit.document()

    def _write(self, table: Any, spelling: str, old: Any, value: Any) -> None:
        key = plain(spelling)
        if key in _ROWS and isinstance(table.get(spelling), AoT | Array):
            self._merge_rows(table[spelling], old or [], value)
        else:
            table[spelling] = _item(key, value, isinstance(table, InlineTable))

    def _merge_rows(
        self, rows: AoT | Array, before: Sequence[Fields], after: Sequence[Fields]
    ) -> None:
        sources = dict(_pairs(before, after))
        for index in sorted(set(range(len(before))) - set(sources.values()), reverse=True):
            _remove(rows, index)
        for index, fields in enumerate(after):
            if index in sources:
                if fields != before[sources[index]]:
                    self._merge(rows[index], before[sources[index]], fields)
            elif index < len(rows):
                rows.insert(index, _table(fields, isinstance(rows, Array)))
            else:
                rows.append(_table(fields, isinstance(rows, Array)))


def _pairs(before: Sequence[Fields], after: Sequence[Fields]) -> Iterator[tuple[int, int]]:
    """Pairs each new row's index with that of the old row that it most likely came from."""
    whole = SequenceMatcher(None, list(map(repr, before)), list(map(repr, after)), autojunk=False)
    for _, old_from, old_to, new_from, new_to in whole.get_opcodes():
        old, new = before[old_from:old_to], after[new_from:new_to]
        if len(old) == len(new):
            yield from zip(range(new_from, new_to), range(old_from, old_to), strict=True)
            continue
        was, now = ([row.get("model") for row in rows] for rows in (old, new))
        for at, to, size in SequenceMatcher(None, was, now, autojunk=False).get_matching_blocks():
            yield from ((new_from + to + step, old_from + at + step) for step in range(size))


def _remove(rows: AoT | Array, index: int) -> None:
    """The parser gives the next table's leading comments to this one, so they are moved."""
    heading = re.search(r"(?m)(^#.*\n)+\n*\Z", rows[index].as_string())
    del rows[index]
    if heading and isinstance(rows, AoT) and index < len(rows):
        rows[index].trivia.indent = heading[0] + rows[index].trivia.indent


def _table(fields: Fields, inline: bool) -> Any:
    table = tomlkit.inline_table() if inline else tomlkit.table()
    for key, value in fields.items():
        table[key] = _item(key, value, inline)
    if not inline:
        table.add(tomlkit.nl())
    return table


def _item(key: str, value: Any, inline: bool) -> Any:
    if isinstance(value, Mapping):
        return _table(value, inline)
    if inline:
        return value
    if isinstance(value, str) and "\n" in value:
        escaped = _UNWRITABLE.sub(_escape, value)
        joint = "\\\n" if escaped.endswith('"') else ""  # Four quotes in a row look like a typo.
        return tomlkit.value(f'"""\n{escaped}{joint}"""')
    if isinstance(value, list) and key in _ROWS:
        return AoT([_table(fields, False) for fields in value], parsed=True)
    if isinstance(value, list) and len(value) > 12 and isinstance(value[0], int | float):
        numbers = " ".join(f"{number!r},".replace(".0,", ",") for number in value)
        lines = textwrap.indent(textwrap.fill(numbers, _WIDTH, break_on_hyphens=False), "    ")
        return Integer(0, Trivia(), f"[\n{lines}\n]")  # Only its text is used: an Array is slow.
    return value


def _escape(found: re.Match[str]) -> str:
    return f"\\{found[0]}" if found[0] in '\\"' else f"\\u{ord(found[0]):04x}"
