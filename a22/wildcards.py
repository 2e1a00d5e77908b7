"""Expands `*`, `?` and `~`, which shells on Windows leave to the program."""

import glob
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

_TEXT_OPTIONS = ("--name", "--code")
_HOME = re.compile(r"~($|[/\\])")


def expand_arguments(arguments: Sequence[str]) -> Iterator[str]:
    """A pattern that matches nothing stays as it is, so that the error can name it."""
    for previous, argument in zip(["", *arguments], arguments, strict=False):
        if previous in _TEXT_OPTIONS:
            yield argument
            continue
        path = str(Path(argument).expanduser()) if _HOME.match(argument) else argument
        # Brackets are ordinary letters in a Windows name, where * and ? cannot occur.
        pattern = path.replace("[", "[[]")
        matches = glob.glob(pattern) if "*" in path or "?" in path else []  # noqa: PTH207
        yield from sorted(matches) or [path]
