"""Finds the first difference between two recordings or state traces, and its cause."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from replay.check.states import Field, State, differing, state_of
from replay.check.traces import Trace, is_trace, states
from replay.check.verdict import verify
from replay.errors import ReplayError
from replay.format.spans import Commands, Edits
from replay.game import Game, require_maker
from replay.games.plain import use_digest_version
from replay.play.runner import Runner
from replay.recording import Recording, StrPath, open_recording
from replay.times import clock_and_tick

Kind = Literal["start", "commands", "edits", "length", "state"]

_SAME_INPUTS = (
    "the inputs are the same, but the recorded digests of {} are not; compare state traces"
)


@dataclass(frozen=True)
class Difference:
    """`tick` is the first at which anything differs. `kind` says what, and `cause` in words.

    `fields` are those that differ in state `state_tick`, the first state that does. That can be
    much later, or never: a key may do nothing.
    """

    tick: int
    tick_rate: int
    kind: Kind
    cause: str
    state_tick: int | None = None
    fields: tuple[Field, ...] = ()

    def __str__(self) -> str:
        return f"first difference at {clock_and_tick(self.tick, self.tick_rate)}: {self.cause}"


def diff(
    a: Recording | StrPath, b: Recording | StrPath, new_game: Callable[[], Game]
) -> Difference | None:
    """Compare two recordings, two state traces or one of each. None if they are the same flight.

    `new_game` is usually the game's class. Dates and titles are not compared.
    """
    require_maker(new_game)
    first, second = _open(a), _open(b)
    games = [side.game if isinstance(side, Trace) else side.header.game for side in (first, second)]
    if games[0] != games[1]:
        raise ReplayError(f"{first.name} is of {games[0]!r} and {second.name} of {games[1]!r}")
    if isinstance(first, Recording) and isinstance(second, Recording):
        return _diff_recordings(first, second, new_game)
    return _diff_traces(first, second, new_game)


def _open(source: Recording | StrPath) -> Recording | Trace:
    if isinstance(source, Recording):
        return source
    return Trace(Path(source)) if is_trace(Path(source)) else open_recording(source)


def _diff_recordings(a: Recording, b: Recording, new_game: Callable[[], Game]) -> Difference | None:
    versions = {a.header.digest_version, b.header.digest_version}
    # Two versions may give one state two digests, which then matter only if one of them is wrong.
    by_digests = len(versions) == 1 or any(verify(it, new_game()).divergence for it in (a, b))
    found = _first_file_difference(a, b, by_digests)
    if found is None:
        return None
    tick, kind, cause = found
    ours, theirs = Runner(a, new_game()), Runner(b, new_game())
    for run in (ours, theirs):
        use_digest_version(run.game, max(versions))
    state_tick, fields = _first_state_difference(ours, theirs, tick)
    return Difference(tick, a.header.tick_rate, kind, cause, state_tick, fields)


def _first_file_difference(
    a: Recording, b: Recording, by_digests: bool
) -> tuple[int, Kind, str] | None:
    """The first thing that the files themselves disagree on. Nothing is simulated."""
    for key in ("ruleset", "tick_rate", "subsystems", "seats", "seed"):
        ours, theirs = getattr(a.header, key), getattr(b.header, key)
        if ours != theirs:
            return 0, "start", f"{key} is {ours} in A and {theirs} in B"
    if a.header.setup != b.header.setup:
        return 0, "start", "the setups differ"
    subsystems = a.header.subsystems
    for ours, theirs in zip(a.inputs(), b.inputs(), strict=False):
        tick = ours[0]
        if by_digests and not tick % a.header.tick_rate and a.check_at(tick) != b.check_at(tick):
            return tick, "state", _describe_digests(subsystems, a.check_at(tick), b.check_at(tick))
        if ours[2] != theirs[2]:
            return tick, "edits", _describe_edits(ours[2], theirs[2])
        if ours[1] != theirs[1]:
            return tick, "commands", "; ".join(_describe_commands(ours[1], theirs[1]))
    if a.ticks != b.ticks:
        return min(a.ticks, b.ticks), "length", f"A has {a.ticks} ticks and B has {b.ticks}"
    if by_digests and a.end and b.end and a.digest and b.digest and a.digest != b.digest:
        return a.ticks, "state", _describe_digests(subsystems, a.end.digests, b.end.digests)
    return None


def _describe_digests(subsystems: tuple[str, ...], a: Sequence[object], b: Sequence[object]) -> str:
    names = [name for name, ours, theirs in zip(subsystems, a, b, strict=True) if ours != theirs]
    return _SAME_INPUTS.format(" and ".join(names))


def _describe_commands(a: Commands, b: Commands) -> Iterator[str]:
    for seat, (ours, theirs) in enumerate(zip(a, b, strict=True)):
        if ours != theirs:
            yield f"the command of seat {seat} is {ours} in A and {theirs} in B"


def _describe_edits(a: Edits | None, b: Edits | None) -> str:
    return f"the edits differ: A has {_listed(a)} and B has {_listed(b)}"


def _listed(edits: Edits | None) -> str:
    return ", ".join(repr(edit[:80])[1:] for edit in edits[:3]) if edits else "none"


def _first_state_difference(
    a: Runner, b: Runner, start: int
) -> tuple[int | None, tuple[Field, ...]]:
    for tick in range(start, min(a.recording.ticks, b.recording.ticks) + 1):
        a.advance(tick)
        b.advance(tick)
        if a.failure or b.failure:
            failures = [str(run.failure) if run.failure else None for run in (a, b)]
            return (tick, (Field("failure", *failures),)) if len(set(failures)) > 1 else (None, ())
        if a.game.digests() != b.game.digests():
            return tick, differing(state_of(a.game), state_of(b.game))
    return None, ()


def _diff_traces(
    a: Recording | Trace, b: Recording | Trace, new_game: Callable[[], Game]
) -> Difference | None:
    """Compare the ticks that both cover."""
    traces = [side for side in (a, b) if isinstance(side, Trace)]
    start, tick_rate = max(trace.start for trace in traces), traces[0].tick_rate

    def states_of(side: Recording | Trace) -> Iterator[tuple[int, State]]:
        if isinstance(side, Trace):
            return side.states(start)
        return states(side, new_game(), start, side.ticks)

    tick = None
    for (tick, ours), (_, theirs) in zip(states_of(a), states_of(b), strict=False):
        if fields := differing(ours, theirs):
            late = tick == start > 0
            cause = (
                "the states differ already where the trace starts" if late else "the states differ"
            )
            return Difference(tick, tick_rate, "state", cause, tick, fields)
    if tick is None:
        raise ReplayError(f"{a.name} and {b.name} have no tick in common")
    return None
