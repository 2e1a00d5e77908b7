"""What `info` and `list` say of a file, without simulating it."""

from pathlib import Path

from flight import GAME_NAME
from replay import Recording, ReplayError


def recording_fields(recording: Recording) -> dict[str, object]:
    header = recording.header
    return {
        "file": recording.path,
        "game": header.game,
        "mission": header.title,
        "date": header.date.isoformat(),
        "ticks": recording.ticks,
        "tick_rate": header.tick_rate,
        "seed": header.seed,
        "seats": header.seats,
        "format": header.format,
        "ruleset": header.ruleset,
        "complete": recording.complete,
        "problem": recording.problem,
        "outcome": recording.summary.get("outcome"),
        "digest": recording.digest,
        "id": header.id,
        "parent": header.parent and header.parent._asdict(),
        "summary": recording.summary,
        **_claimed_score(recording),
    }


def _claimed_score(recording: Recording) -> dict[str, object]:
    """As the file tells it. Another game's summary may use the same words for other things."""
    summary = recording.summary if recording.header.game == GAME_NAME else {}
    score, medal = summary.get("score"), summary.get("medal")
    return {
        "score": score if type(score) is int else None,
        "medal": medal if isinstance(medal, str) else None,
    }


def cause(path: Path, error: ReplayError | str) -> str:
    """An error's message for a row that names the file already."""
    return str(error).removeprefix(f"{path}: ")


def local_date(recording: Recording) -> str:
    return f"{recording.header.date.astimezone():%Y-%m-%d %H:%M}"
