"""Scorecards on disk, so that each flight is simulated once.

They are in the user's cache folder, where no shared folder of flights can put one. A card is found
by the hash of its recording's bytes, and holds only for the code and missions that made it.
"""

import json
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from hashlib import sha256
from pathlib import Path

from flight.files.folders import cache_folder, own_missions
from flight.scores.scorecard import Scorecard
from flight.session.score import ScorePart
from replay.limits import MAX_FILE_WEIGHT


class ScorecardCache:
    """A card that cannot be read or written costs only another simulation."""

    def __init__(self) -> None:
        self._folder = cache_folder() / "scorecards"
        self._own_missions = {path.stem: content_hash(path) for path in own_missions()}

    def get(self, content: str) -> Scorecard | None:
        with suppress(OSError, ValueError, TypeError, KeyError):
            stamp, fields = json.loads((self._folder / f"{content}.json").read_bytes())
            parts = tuple(ScorePart(*part) for part in fields["parts"])
            lists = {name: tuple(fields[name]) for name in ("thresholds", "marks")}
            card = Scorecard(**fields | lists | {"parts": parts})
            return card if stamp == self._stamp(card) else None
        return None

    def put(self, content: str, card: Scorecard) -> None:
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            text = json.dumps([self._stamp(card), asdict(card)])
            (self._folder / f"{content}.json").write_text(text, encoding="ascii")

    def _stamp(self, card: Scorecard) -> str:
        """It covers the card too, so that one with a damaged figure is not believed."""
        facts = _package_hash(), self._own_missions.get(card.mission), card
        return sha256(ascii(facts).encode()).hexdigest()


def content_hash(path: Path) -> str | None:
    """None for what cannot be read, or is no ordinary file."""
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= MAX_FILE_WEIGHT:
            return sha256(path.read_bytes()).hexdigest()
    return None


@cache
def _package_hash() -> str:
    """Of the scoring, the autopilot and the missions, and of the rules, whose events may change."""
    top = Path(__file__).parents[2]
    patterns = "flight/**/*.py", "flight/**/*.toml", "flight/**/*.zip", "sim/**/*.py"
    files = sorted(path for pattern in patterns for path in top.glob(pattern))
    return sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
