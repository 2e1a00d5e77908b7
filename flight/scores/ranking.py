"""Finds the scorecard of every flight in a folder, from the cache or by simulating it."""

import os
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from time import perf_counter
from typing import NamedTuple, Self

from flight import GAME_NAME
from flight.files.folders import SUFFIX, list_recordings
from flight.scores.cache import ScorecardCache, content_hash
from flight.scores.scorecard import Scorecard
from flight.scores.tables import Entry
from replay import ReplayError, open_recording
from replay.cores import map_in_workers, usable_cores

_MIN_FLIGHTS_FOR_WORKERS = 4


class _Judged(NamedTuple):
    card: Scorecard
    content: str | None  # The hash to cache it under, unless it is cached or its file is changing.


_Result = _Judged | str  # Or why there is no card.


class Ranking:
    """A window calls `work` between frames, and a command calls `finish`.

    `entries` grows meanwhile. Other games' files are passed over, and `problems` has a message
    for each file that cannot be read or started. With a `mission`, only its flights are taken.
    """

    def __init__(self, paths: Sequence[Path], mission: str | None = None) -> None:
        self.entries: list[Entry] = []
        self.problems: list[str] = []
        self._mission = mission
        self._cache = ScorecardCache()
        self._unread = list(paths)
        self._unjudged: list[Path] = []
        self._steps = self._all_steps()

    @classmethod
    def of_player(
        cls, mission: str | None = None, also: Path | None = None, beside: Path | None = None
    ) -> Self:
        """The recordings folder, with one more flight or with all that lie beside one.

        That flight goes first, and keeps the spelling of its path.
        """
        paths: list[Path] = []
        with suppress(ReplayError):  # Starting a flight reports an unreadable folder.
            paths += list_recordings()
        if beside:
            paths += sorted(beside.parent.glob(f"*{SUFFIX}"))
        paths += filter(None, [also, beside])
        latest = {os.path.realpath(path): path for path in paths}
        return cls(sorted(latest.values(), key=lambda path: path in (also, beside)), mission)

    @property
    def remaining(self) -> int:
        return len(self._unread) + len(self._unjudged)

    def work(self, seconds: float) -> None:
        deadline = perf_counter() + seconds
        while self.remaining and perf_counter() < deadline:
            next(self._steps, None)

    def finish(self, on_progress: Callable[[int], object] = lambda remaining: None) -> Self:
        """Simulates on all cores. `on_progress` is called before each flight that needs that."""
        while self._unread:
            self._look_up(self._unread.pop())
        with closing(_judge_all(self._unjudged[::-1])) as results:
            while self._unjudged:
                on_progress(self.remaining)
                self._take(self._unjudged.pop(), next(results))
        return self

    def _all_steps(self) -> Iterator[None]:
        """The newest names come first, and all that is cached before any simulation."""
        while self._unread:
            self._look_up(self._unread.pop())
            yield
        self._unjudged.reverse()
        while self._unjudged:
            result = yield from _judge(self._unjudged[-1])
            self._take(self._unjudged.pop(), result)
            yield

    def _look_up(self, path: Path) -> None:
        content = content_hash(path)
        if card := content and self._cache.get(content):
            self._take(path, _Judged(card, None))
            return
        try:
            header = open_recording(path).header
        except ReplayError as error:
            self.problems.append(str(error))
            return
        if header.game == GAME_NAME and self._mission in (None, header.title):
            self._unjudged.append(path)

    def _take(self, path: Path, result: _Result) -> None:
        if isinstance(result, str):
            self.problems.append(result)
            return
        if result.content:
            self._cache.put(result.content, result.card)
        if self._mission in (None, result.card.mission):
            self.entries.append(Entry(path, result.card))


def _judge(path: Path) -> Generator[None, None, _Result]:
    from flight.scores.judge import judge  # Slow to import, and not needed while all is cached.

    content = content_hash(path)
    try:
        recording = open_recording(path)
        unchanged = content == content_hash(path)
        return _Judged((yield from judge(recording)), content if unchanged else None)
    except ReplayError as error:
        return str(error)


def _judge_at_once(path: Path) -> _Result:
    steps = _judge(path)
    while True:
        try:
            next(steps)
        except StopIteration as done:
            result: _Result = done.value
            return result


def _judge_all(paths: list[Path]) -> Generator[_Result, None, None]:
    if len(paths) < _MIN_FLIGHTS_FOR_WORKERS or usable_cores() == 1:
        yield from map(_judge_at_once, paths)
    else:
        yield from map_in_workers(_judge_at_once, paths, min(len(paths), usable_cores()))
