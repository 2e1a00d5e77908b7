"""A capture's log in words, for people to read before they share it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from replay.capture import inputs
from replay.capture.hook.channel import to_json
from replay.capture.log import CaptureLog

_KINDS = {
    0x100: "quit",
    inputs.KEY_DOWN: "key-down",
    inputs.KEY_UP: "key-up",
    inputs.TEXT_INPUT: "text",
    inputs.MOUSE_MOTION: "mouse-move",
    inputs.MOUSE_DOWN: "mouse-down",
    inputs.MOUSE_UP: "mouse-up",
    0x403: "wheel",
    **dict.fromkeys([*range(0x600, 0x607), *range(0x650, 0x656)], "joystick"),
}
_TEXT_QUESTIONS = {"input": "text", "scrap.get": "clipboard", "scrap.get_text": "clipboard"}

KINDS = [*dict.fromkeys(_KINDS.values()), "clipboard", "file", "other"]


class LoggedEvent(NamedTuple):
    tick: int
    kind: str
    text: str


def logged_events(log: CaptureLog) -> Iterator[LoggedEvent]:
    """The game's events, and every text and file that the log holds."""
    for name, content in {**log.notes["copy"], **log.notes["save"]}.items():
        yield from _file(0, name, content)
    for tick, answers in enumerate(log.answers):
        for question, _, value in answers:
            if question.startswith("file.read "):
                yield from _file(tick, question.partition(" ")[2], value)
            elif question in _TEXT_QUESTIONS:
                yield LoggedEvent(tick, _TEXT_QUESTIONS[question], to_json(value))
            elif question in ("event.get", "event.poll", "event.wait") and isinstance(value, list):
                for kind, details in value:
                    name = _KINDS.get(kind, "other") if isinstance(kind, int) else "other"
                    yield LoggedEvent(tick, name, _describe(log, name, kind, details))


def stored_files(log: CaptureLog) -> list[str]:
    return list(
        dict.fromkeys(e.text.rpartition(" (")[0] for e in logged_events(log) if e.kind == "file")
    )


def _file(tick: int, name: str, content: Any) -> Iterator[LoggedEvent]:
    if isinstance(content, dict) and isinstance(content.get("bytes"), str):
        yield LoggedEvent(tick, "file", f"{name} ({len(content['bytes'])} bytes)")


def _describe(log: CaptureLog, name: str, kind: object, details: Any) -> str:
    title = kind if isinstance(kind, str) else f"type {kind}"
    if not isinstance(details, dict):
        return f"{title}, from {'a timer' if details == 'timer' else 'the game'}"
    with suppress(LookupError, TypeError):
        if name.startswith("key-"):
            return inputs.key_name(log, details["key"])
        if name == "text":
            return str(details["text"])
        if name.startswith("mouse-"):
            button = f"button {details['button']} " if "button" in details else ""
            return f"{button}at {details['pos'][0]}, {details['pos'][1]}"
    fields = [f"{key}={to_json(value)}" for key, value in details.items() if value is not None]
    return " ".join([title, *fields] if name in ("other", "joystick") else fields)
