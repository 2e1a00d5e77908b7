"""Changing a TOML file that a person also edits, with their layout and comments kept."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

import tomlkit

from sim.setup.table import plain

Fields = Mapping[str, object]  # None stands for a key that is left out.

_STRING_OR_COMMENT = re.compile(
    r'"""(?:\\.|[^\\])*?"""|' r"'''.*?'''|" r'"(?:\\.|[^"\\])*"|' r"'[^']*'|(#[^\n]*)", re.DOTALL
)


class TomlRewrite:
    """Each change gives the old fields and the new. Only the differences are written."""

    def __init__(self, text: str) -> None:
        self._old_text = text
        self._document = tomlkit.parse(text if text.endswith("\n") or not text else text + "\n")

    def change(self, before: Fields, after: Fields) -> None:
        """The keys at the top of the file, and the tables within them."""
        self._merge(self._document, before, after)

    def text(self) -> str:
        return with_lost_comments(tomlkit.dumps(self._document), self._old_text)

    def _merge(self, table: Any, before: Fields, after: Fields) -> None:
        for key in before.keys() - after.keys():
            del table[_spelling(table, key)]
        spellings = {plain(spelling): spelling for spelling in table}
        for key, value in after.items():
            old, spelling = before.get(key), spellings.get(key, key)
            if value is None:
                table.pop(spelling, None)
            elif value == old:
                continue
            elif isinstance(value, Mapping) and isinstance(old, Mapping):
                if spelling not in table:  # What was read there were defaults.
                    table[spelling] = tomlkit.table()
                self._merge(table[spelling], old, value)
            else:
                self._write(table, spelling, old, value)

    def _write(self, table: Any, spelling: str, old: Any, value: Any) -> None:
        """A subclass may lay a new value out in its own way."""
        table[spelling] = value


def _spelling(table: Mapping[str, object], key: str) -> str:
    return next((spelling for spelling in table if plain(spelling) == key), key)


def with_lost_comments(text: str, old_text: str) -> str:
    """A comment whose line or table has gone is moved to the end."""
    lost = Counter(comments_in(old_text)) - Counter(comments_in(text))
    return text + "".join(f"{comment}\n" for comment in lost.elements())


def comments_in(text: str) -> list[str]:
    return [comment.rstrip() for comment in _STRING_OR_COMMENT.findall(text) if comment]
