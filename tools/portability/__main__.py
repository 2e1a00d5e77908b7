"""Replay the golden recordings on every leg, and compare the digests with the recorded ones.

A leg that is not installed is named. It fails the run only where the variable CI is set.
"""

import argparse
import os
import sys
from collections.abc import Iterable
from pathlib import Path

from replay import Recording, ReplayError, open_recording
from tools.portability import GOLDEN
from tools.portability.check import Result, check
from tools.portability.legs import all_legs

_ROW = "{:<38} {:<9} {:<12} {:<7} {:<8} {:<17} {:<5} {:<5} {:>7}"
_FACTS = ("engine", "python", "machine", "locale", "hash", "libm")


def report(results: Iterable[Result], missing_fails: bool) -> bool:
    """Prints each result as it comes, and says whether the run has passed."""
    print(_ROW.format("leg", "digests", *_FACTS, "seconds"), flush=True)
    statuses = []
    for result in results:
        facts = [result.facts.get(fact, "-") for fact in _FACTS]
        row = _ROW.format(result.leg, result.status, *facts, f"{result.seconds:.0f}")
        print(row, *result.notes, sep="\n    ", flush=True)
        statuses.append(result.status)
    print(f"{statuses.count('same')} of {len(statuses)} legs gave the recorded digests.")
    allowed = {"same"} if missing_fails else {"same", "missing"}
    return "same" in statuses and allowed.issuperset(statuses)


def _finished_recordings(folder: Path) -> list[Recording]:
    recordings = [open_recording(path) for path in sorted(folder.glob("*.a22"))]
    if not recordings:
        raise ReplayError(f"{folder}: holds no recordings")
    for recording in recordings:
        if not recording.complete or recording.digest is None:
            raise ReplayError(f"{recording.name}: {recording.problem or 'has no final digest'}")
    return recordings


def main() -> int:
    parser = argparse.ArgumentParser("python -m tools.portability", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=GOLDEN, help="other recordings")
    parser.add_argument("--only", default="", metavar="TEXT", help="the legs with this in the name")
    arguments = parser.parse_args()
    legs = [leg for leg in all_legs() if arguments.only.lower() in leg.name.lower()]
    if not legs:
        parser.error(f"no leg has {arguments.only!r} in its name")
    try:
        recordings = _finished_recordings(arguments.folder)
    except ReplayError as error:
        parser.error(str(error))
    ticks = sum(recording.ticks for recording in recordings)
    print(f"{len(recordings)} recordings, {ticks:,} ticks:", end=" ")
    print(*(Path(recording.name).stem for recording in recordings), end="\n\n")
    return 0 if report(check(recordings, legs), missing_fails=bool(os.environ.get("CI"))) else 1


if __name__ == "__main__":
    sys.exit(main())
