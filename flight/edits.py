"""Makes edits: changes from outside the rules, to be recorded and applied before a tick."""

from collections.abc import Mapping, Sequence

from flight.game import encode


def chunks(x: float, y: float, vx: float = 0.0, vy: float = 0.0, count: int = 1) -> bytes:
    """Spews flaming chunks. Whole numbers keep a long stream of these small."""
    numbers = {"x": x, "y": y, "vx": vx, "vy": vy, "count": count}
    return encode({"edit": "chunks", **{key: round(value) for key, value in numbers.items()}})


def add(thing: Mapping[str, object]) -> bytes:
    """Adds what a mission's `[[thing]]` table would."""
    return encode({"edit": "add", "thing": thing})


def move(thing: int, x: float, y: float) -> bytes:
    return encode({"edit": "move", "id": thing, "x": x, "y": y})


def remove(thing: int) -> bytes:
    return encode({"edit": "remove", "id": thing})


def ground(first_point: int, heights_m: Sequence[float]) -> bytes:
    return encode({"edit": "ground", "first": first_point, "heights": list(heights_m)})


def weather(dial: str, level: float) -> bytes:
    return encode({"edit": "weather", "dial": dial, "level": level})
