"""Splits a line in any script into runs, each of one font, one script and one direction."""

import unicodedata
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import uharfbuzz as hb
from bidi import algorithm as bidi

from viewer.gfx.system_fonts import font_for

_COMMON_SCRIPT = "Zyyy"
_DIRECTIONS = {"L": "L", "R": "R", "EN": "R", "AN": "R"}


class Run(NamedTuple):
    start: int  # Its place in the line as typed.
    text: str
    path: str | None  # A system font, or None for the game's own.
    script: str
    right_to_left: bool


def split_runs(line: str, weight: int, is_own: Callable[[str], bool]) -> list[Run]:
    """The runs from left to right. `is_own` says whether the game's font has a character."""
    levels, places = _bidi_order(line)
    fonts = _fonts(line, weight, is_own)
    runs = []
    for (level, (path, script)), group in groupby(
        range(len(line)), lambda index: (levels[index], fonts[index])
    ):
        indexes = list(group)
        runs.append(
            Run(indexes[0], line[indexes[0] : indexes[-1] + 1], path, script, level % 2 > 0)
        )
    return sorted(runs, key=lambda run: places[run.start])


def _fonts(line: str, weight: int, is_own: Callable[[str], bool]) -> list[tuple[str | None, str]]:
    """Each character's font and script. Where it can, one font sets all of a script's letters."""
    scripts: list[str | None] = []
    for char in line:
        before = scripts[-1] if scripts else None
        if unicodedata.category(char) in ("Mn", "Mc", "Me", "Cf") and before:
            scripts.append(before)  # A mark or a joiner is shaped with the letter before it.
        elif is_own(char) or unicodedata.category(char) == "Cf":
            scripts.append(None)
        else:
            scripts.append(_script_of(char) or before or _COMMON_SCRIPT)
    shown = [pair for pair in zip(line, scripts, strict=True) if pair[0].isprintable()]
    shared = {
        script: font_for(frozenset(char for char, its in shown if its == script), weight)
        for script in set(filter(None, scripts))
    }
    return [
        (shared[script] or font_for(frozenset(char), weight), script) if script else (None, "Latn")
        for char, script in zip(line, scripts, strict=True)
    ]


@lru_cache(8192)
def _script_of(char: str) -> str | None:
    buffer = hb.Buffer()
    buffer.add_str(char)
    buffer.guess_segment_properties()
    script: str | None = buffer.script
    return script


def _bidi_order(line: str) -> tuple[list[int], list[int]]:
    """Each character's level in Unicode's bidirectional algorithm, and its place from the left."""
    storage = bidi.get_empty_storage()
    storage["base_level"] = level = bidi.get_base_level(line)
    storage["base_dir"] = "LR"[level]
    bidi.get_embedding_levels(line, storage)
    for index, char in enumerate(storage["chars"]):
        char["index"] = index
        if char["type"] == "BN":  # The algorithm would drop a joiner, but shaping needs it.
            char["type"] = char["orig"] = "NSM"
    bidi.explicit_embed_and_overrides(storage)
    bidi.resolve_weak_types(storage)
    _pair_brackets(storage["chars"], storage["base_dir"])
    bidi.resolve_neutral_types(storage, False)
    bidi.resolve_implicit_levels(storage, False)
    bidi.reorder_resolved_levels(storage, False)
    levels, places = [0] * len(line), [0] * len(line)
    for place, char in enumerate(storage["chars"]):
        levels[char["index"]], places[char["index"]] = char["level"], place
    return levels, places


def _pair_brackets(chars: list[dict[str, Any]], base: str) -> None:
    """Gives both brackets of a pair one direction. This is rule N0, which the library lacks."""
    opened, pairs = [], []
    for index, char in enumerate(chars):
        if unicodedata.category(char["ch"]) == "Ps":
            opened.append(index)
        elif unicodedata.category(char["ch"]) == "Pe" and opened:
            pairs.append((opened.pop(), index))
    for start, end in sorted(pairs):
        if inside := _directions(chars[start:end]):
            before = [base, *_directions(chars[:start])][-1]
            chars[start]["type"] = chars[end]["type"] = base if base in inside else before


def _directions(chars: list[dict[str, Any]]) -> list[str]:
    return [_DIRECTIONS[char["type"]] for char in chars if char["type"] in _DIRECTIONS]
