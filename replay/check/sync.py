"""Finds what would make a game's recordings diverge, before any player does."""

import os
import subprocess
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from replay.check.difference import diff
from replay.check.states import Field, State, differing, state_of
from replay.check.traces import Trace, write_trace
from replay.errors import ReplayError
from replay.format.spans import Commands, Edits
from replay.game import UNSAVED, Game, require_maker, save_exactly
from replay.play.runner import start_game
from replay.record.buffer import Packer, RecordingBuffer, copy_ticks
from replay.record.recorder import Recorder
from replay.recording import Recording, StrPath, as_recording

_HASH_SEEDS = ("1", "2", "3")
_IN_CHILD = "REPLAY_SYNC_CHILD"
_FIELDS_NAMED = 3

_RESTORED = "after save, step and restore; does save copy this field, and restore copy it back?"
_REPEATED = "on repeating the tick; does it read a clock, global random numbers or unsaved state?"
_RESTARTED = "on starting again; does it read a clock or global state, or keep an earlier game's?"
_REWOUND = "between rewinding and playing straight; does it depend on id() or a set's order?"
_IN_SUBPROCESS = "in another process; does it read a clock, or depend on hash() or a set's order?"


class SyncError(ReplayError):
    """The game came out differently twice. `fields` differ in state `tick`."""

    def __init__(self, tick: int, fields: tuple[Field, ...], trial: str) -> None:
        more = len(fields) - _FIELDS_NAMED
        named = ", ".join(map(str, fields[:_FIELDS_NAMED])) + (f", +{more}" if more > 0 else "")
        super().__init__(f"at tick {tick}, {named} {trial}")
        self.tick = tick
        self.fields = fields


def sync_test(
    new_game: Callable[[], Game],
    inputs: Recording | StrPath | Iterable[Sequence[int]],
    *,
    setup: bytes = b"",
    seed: int = 0,
) -> None:
    """Play the inputs in every way that a replay might, and raise SyncError if any differs.

    `inputs` is a recording, or the commands of each tick. `new_game` should be the game's class,
    which lets the test run it in other processes too.
    """
    if _IN_CHILD in os.environ:
        return  # The child has imported a script that calls this at its top level.
    require_maker(new_game)
    if isinstance(inputs, Recording | str | os.PathLike):
        recording = as_recording(inputs)
    else:
        recording = _record(new_game, inputs, setup, seed)
    game = new_game()
    with TemporaryDirectory(prefix="sync-test-") as name:
        straight = Path(name, "straight.trace")
        write_trace(recording, new_game(), straight)
        # Windows cannot delete the folder while the trace is open.
        with closing(Trace(straight).states(0)) as expected:
            _rewind_every_tick(recording, game, expected)
        _compare(straight, recording, lambda: game, _RESTARTED)
        _play_in_subprocess(recording, new_game, straight)


def _record(
    new_game: Callable[[], Game], inputs: Iterable[Sequence[int]], setup: bytes, seed: int
) -> Recording:
    ticks = list(inputs)
    if not ticks:
        raise ValueError("a sync test needs at least one tick of commands")
    with Recorder(new_game(), None, setup=setup, seed=seed, seats=len(ticks[0])) as recorder:
        for commands in ticks:
            recorder.step(commands)
    return recorder.recording


def _rewind_every_tick(
    recording: Recording, game: Game, expected: Iterator[tuple[int, State]]
) -> None:
    start_game(recording, game)
    before = state_of(game)
    _require_same(0, next(expected)[1], before, _RESTARTED)
    for tick, commands, edits in recording.inputs():
        saved = save_exactly(game)
        after = _step(game, commands, edits)
        # Twice, because a restore that does not copy spoils the saved state for the next.
        for _ in range(0 if saved is UNSAVED else 2):
            game.restore(saved)
            _require_same(tick, before, state_of(game), _RESTORED)
            _require_same(tick + 1, after, _step(game, commands, edits), _REPEATED)
        _require_same(tick + 1, next(expected, (0, {}))[1], after, _REWOUND)
        before = after


def _step(game: Game, commands: Commands, edits: Edits | None) -> State:
    for edit in edits or ():
        game.apply(edit)
    game.step(commands)
    return state_of(game)


def _require_same(tick: int, a: State, b: State, hint: str) -> None:
    if fields := differing(a, b):
        raise SyncError(tick, fields, hint)


def _compare(trace: Path, other: Recording | Path, new: Callable[[], Game], hint: str) -> None:
    if difference := diff(trace, other, new):
        raise SyncError(difference.tick, difference.fields, hint)


def _play_in_subprocess(recording: Recording, new_game: Callable[[], Game], straight: Path) -> None:
    name = _importable_name(new_game)
    if name is None:
        message = "sync_test tried no other process: pass it a class from the top level of a module"
        warnings.warn(message, stacklevel=3)
        return
    copy, trace = straight.with_name("inputs.a22"), straight.with_name("elsewhere.trace")
    buffer = RecordingBuffer(recording.header, None)
    copy_ticks(recording, buffer, recording.ticks, recording.check_at)
    copy.write_bytes(Packer(buffer).whole())
    command = [sys.executable, "-P", "-m", "replay.check.sync_child", name, str(copy), str(trace)]
    environment = {**os.environ, _IN_CHILD: "1", "PYTHONPATH": os.pathsep.join(sys.path)}
    for hash_seed in _HASH_SEEDS:
        environment["PYTHONHASHSEED"] = hash_seed
        child = subprocess.run(command, env=environment, capture_output=True, text=True)
        if child.returncode:
            last_line = child.stderr.strip().rpartition("\n")[2]
            raise ReplayError(f"importing and playing {name} in another process: {last_line}")
        _compare(straight, trace, new_game, _IN_SUBPROCESS)


def _importable_name(new_game: Callable[[], Game]) -> str | None:
    """A name for `load_game`. It uses the file's path if the module cannot be imported."""
    name = getattr(new_game, "__qualname__", "<unnamed>")
    module = sys.modules.get(new_game.__module__)
    file = getattr(module, "__file__", None)
    if "<" in name or file is None:
        return None
    relative = Path(*new_game.__module__.split("."))
    candidates = (relative.with_suffix(".py"), relative / "__init__.py")
    on_path = any(
        Path(top, candidate).resolve() == Path(file).resolve()
        for top in sys.path
        for candidate in candidates
    )
    return f"{new_game.__module__ if on_path else file}:{name}"
