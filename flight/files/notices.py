"""Warnings about a file that could still be read, for the terminal or the window to show."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

_listeners: list[tuple[Callable[[str], object], set[str]]] = []


@contextmanager
def showing_notices(show: Callable[[str], object]) -> Iterator[None]:
    """The innermost listener gets each notice once, however often the file is read."""
    _listeners.append((show, set()))
    try:
        yield
    finally:
        _listeners.pop()


def post_notice(message: str) -> None:
    for show, shown in _listeners[-1:]:
        if message not in shown:
            shown.add(message)
            show(message)
