"""Hands the recordings to each leg, and holds its digests against the recorded ones."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import MappingProxyType
from typing import Literal, NamedTuple

import mypy_extensions

from replay import Divergence, Recording
from replay.digests import RunningHashes
from tools.portability import CHECKOUT
from tools.portability.legs import Leg
from tools.portability.player import source_hash

_PATIENCE_S = 1200


class Result(NamedTuple):
    leg: str
    status: Literal["same", "diverged", "failed", "missing"]
    notes: Sequence[str] = ()
    facts: Mapping[str, str] = MappingProxyType({})
    seconds: float = 0.0


class _Played(NamedTuple):
    """What the player printed. Each flight has a row of digests for each second, and a last."""

    leg: str
    facts: Mapping[str, str]
    seconds: float
    digests: list[list[list[str]]]


def check(
    recordings: Sequence[Recording], legs: Sequence[Leg], rules: Path = CHECKOUT / "sim"
) -> Iterator[Result]:
    """A result for each leg, in order. `rules` is the source that the interpreted ones run."""
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        player = _copy_player(Path(folder), recordings, rules)
        for outcome in pool.map(lambda leg: _play(leg, player), legs):
            yield _judge(outcome, recordings) if isinstance(outcome, _Played) else outcome


def _copy_player(folder: Path, recordings: Sequence[Recording], rules: Path) -> Path:
    """Gathers all that a leg may see, and returns the script to run."""
    shutil.copytree(rules, folder / "sim", ignore=shutil.ignore_patterns("__pycache__", "*.so"))
    shutil.copy(mypy_extensions.__file__, folder)
    (folder / "flights.json").write_text(json.dumps([_unpacked(each) for each in recordings]))
    return Path(shutil.copy(Path(__file__).with_name("player.py"), folder))


def _unpacked(recording: Recording) -> dict[str, object]:
    header = recording.header
    ticks = [
        (commands, [edit.decode() for edit in edits or ()])
        for _, commands, edits in recording.inputs()
    ]
    setup = header.setup.decode()
    return {"setup": setup, "seed": header.seed, "ruleset": header.ruleset, "ticks": ticks}


def _play(leg: Leg, player: Path) -> _Played | Result:
    if lacking := leg.lacks():
        return Result(leg.name, "missing", [f"needs {lacking}; run tools/portability/install.sh"])
    began = time.monotonic()
    try:
        process = subprocess.run(
            [*leg.command, player],
            env={**os.environ, "PYTHONHASHSEED": "0", **leg.environment},
            capture_output=True,
            timeout=_PATIENCE_S,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return Result(leg.name, "failed", [str(error)])
    if process.returncode:
        return Result(leg.name, "failed", process.stderr.decode(errors="replace").splitlines()[-5:])
    report = json.loads(process.stdout)
    facts = report["facts"]
    if facts["source"] != source_hash(player.with_name("sim")):
        return Result(leg.name, "missing", ["the installed rules are stale; run make install"])
    for fact, expected in leg.expected.items():
        if facts[fact] != expected:
            return Result(leg.name, "missing", [f"its {fact} is {facts[fact]}, not {expected}"])
    return _Played(leg.name, facts, time.monotonic() - began, report["digests"])


def _judge(played: _Played, recordings: Sequence[Recording]) -> Result:
    notes = [
        f"{Path(recording.name).name}: {divergence}"
        for recording, digests in zip(recordings, played.digests, strict=True)
        if (divergence := _divergence(recording, digests))
    ]
    return Result(played.leg, "diverged" if notes else "same", notes, played.facts, played.seconds)


def _divergence(recording: Recording, played: list[list[str]]) -> Divergence | None:
    header = recording.header
    *seconds, final = [[bytes.fromhex(digest) for digest in row] for row in played]
    hashes = RunningHashes(len(header.subsystems))
    ticks = range(0, recording.ticks, header.tick_rate)
    states: list[tuple[int, Sequence[object], Sequence[object]]] = [
        (tick, hashes.add(digests), recording.check_at(tick))
        for tick, digests in zip(ticks, seconds, strict=True)
    ]
    assert recording.end is not None
    for tick, ours, recorded in [*states, (recording.ticks, final, recording.end.digests)]:
        rows = zip(header.subsystems, ours, recorded, strict=True)
        if differing := tuple(name for name, one, other in rows if one != other):
            return Divergence(tick, differing, header.tick_rate)
    return None
