"""State traces: every field at every tick, to compare what two machines make of one recording.

A trace is gzipped JSON lines. The first is a heading; each of the rest has a tick and the fields
that changed, with null for one that has gone.
"""

import gzip
import json
import platform
import zlib
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

from replay.check.states import State, state_of
from replay.errors import ReplayError, reason
from replay.files import writing
from replay.game import Game
from replay.play.runner import Runner
from replay.recording import Recording, StrPath, as_recording

_VERSION = 1
_GZIP_MAGIC = b"\x1f\x8b"
_MAX_LINE_BYTES = 32 << 20
_MAX_FIELDS = 1_000_000


def states(recording: Recording, game: Game, start: int, stop: int) -> Iterator[tuple[int, State]]:
    """States `start` to `stop`, both included, or up to a failure, which is the last."""
    run = Runner(recording, game)
    for tick in range(start, min(stop, recording.ticks) + 1):
        run.advance(tick)
        if run.failure:
            yield tick, {"failure": str(run.failure)}
            return
        yield tick, state_of(game)


def write_trace(
    recording: Recording | StrPath,
    game: Game,
    path: StrPath,
    *,
    start: int = 0,
    stop: int | None = None,
    overwrite: bool = False,
) -> range:
    """Write the states before and after ticks `range(start, stop)`, and return their numbers."""
    recording = as_recording(recording)
    stop = recording.ticks if stop is None else stop
    heading = {
        "trace": _VERSION,
        "game": recording.header.game,
        "tick_rate": recording.header.tick_rate,
        "start": start,
        "machine": f"{platform.platform()}, Python {platform.python_version()}",
    }
    before: State = {}
    count = 0
    with writing(Path(path), overwrite) as file, gzip.GzipFile("", "wb", 3, file) as packed:
        packed.write(_line(heading))
        for tick, state in states(recording, game, start, stop):
            changed = {name: value for name, value in state.items() if before.get(name) != value}
            gone = {name: None for name in before if name not in state}
            packed.write(_line({"tick": tick, "fields": {**changed, **gone}}))
            before, count = state, count + 1
        if not count:
            raise ReplayError(f"{recording.name}: it has no state to trace in that range")
    return range(start, start + count)


def is_trace(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(len(_GZIP_MAGIC)) == _GZIP_MAGIC
    except OSError:
        return False


class Trace:
    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self._path = path
        match next(self._lines(), None):
            case {"trace": int(version)} if version > _VERSION:
                raise ReplayError(f"{path}: needs a newer version (trace {version})")
            case {"trace": 1, "game": str(game), "tick_rate": int(rate), "start": int(start)} if (
                rate > 0 and start >= 0
            ):
                self.game, self.tick_rate, self.start = game, rate, start
            case _:
                raise ReplayError(f"{path}: not a recording or a state trace")

    def states(self, start: int) -> Generator[tuple[int, State]]:
        """Each state is good only until the next is asked for."""
        state: dict[str, str] = {}
        lines = self._lines()
        next(lines)
        for tick, line in enumerate(lines, self.start):
            match line:
                case {"tick": at, "fields": dict(fields)} if at == tick:
                    for name, value in fields.items():
                        if value is None:
                            state.pop(name, None)
                        else:
                            state[name] = str(value)
                case _:
                    raise ReplayError(f"{self.name}: the trace is damaged at tick {tick}")
            if len(state) > _MAX_FIELDS:
                raise ReplayError(f"{self.name}: past the limit of {_MAX_FIELDS:,} fields")
            if tick >= start:
                yield tick, state

    def _lines(self) -> Iterator[Any]:
        try:
            with gzip.open(self._path) as file:
                while line := file.readline(_MAX_LINE_BYTES):
                    yield json.loads(line)
        except (OSError, EOFError, ValueError, RecursionError, zlib.error) as error:
            raise ReplayError(f"{self.name}: not a whole state trace: {reason(error)}") from None


def _line(fields: object) -> bytes:
    return json.dumps(fields, separators=(",", ":")).encode() + b"\n"
