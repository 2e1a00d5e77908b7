"""What the player held at each frame, worked out from the log."""

from contextlib import suppress
from typing import Any, NamedTuple

from replay.capture.log import CaptureLog
from replay.capture.stream import Answer

# SDL's numbers for these events.
KEY_DOWN, KEY_UP, TEXT_INPUT = 0x300, 0x301, 0x303
MOUSE_MOTION, MOUSE_DOWN, MOUSE_UP = 0x400, 0x401, 0x402
JOY_DOWN, JOY_UP, PAD_DOWN, PAD_UP = 0x603, 0x604, 0x651, 0x652

_POLLED_BUTTONS = 1, 2, 3, 6, 7  # As events number them; 4 and 5 are the wheel.


class HeldInput(NamedTuple):
    """Keys by pygame's names, and buttons by its numbers. A tap within one frame counts as held."""

    keys: tuple[str, ...] = ()
    mouse_buttons: tuple[int, ...] = ()
    pointer: tuple[int, int] | None = None
    joystick_buttons: tuple[int, ...] = ()


def held_inputs(log: CaptureLog) -> list[HeldInput]:
    """One for each frame."""
    tracker, held = _Tracker(log), HeldInput()
    frames = []
    for answers in log.answers[: log.frames]:
        if tracker.follow(answers):
            held = tracker.held()
        frames.append(held)
    return frames


def key_name(log: CaptureLog, code: object) -> str:
    return str(log.notes["key"].get(str(code)) or f"key {code}")


class _Tracker:
    def __init__(self, log: CaptureLog) -> None:
        self._log = log
        self._down: dict[int, set[int]] = {KEY_DOWN: set(), MOUSE_DOWN: set(), JOY_DOWN: set()}
        self._tapped: list[tuple[int, int]] = []
        self._pointer: tuple[int, int] | None = None

    def follow(self, answers: list[Answer]) -> bool:
        """True if what is held may have changed."""
        changed, self._tapped = bool(self._tapped), []
        for question, _, value in answers:
            if question.startswith(("event.", "key.", "mouse.")):
                changed = True
                with suppress(TypeError, ValueError, LookupError, OverflowError):  # An error.
                    self._take(question, value)
        return changed

    def held(self) -> HeldInput:
        keys, mouse, joystick = (
            tuple(sorted(down | {code for tapped, code in self._tapped if tapped == kind}))
            for kind, down in self._down.items()
        )
        names = tuple(key_name(self._log, code) for code in keys)
        return HeldInput(names, mouse, self._pointer, joystick)

    def _take(self, question: str, value: Any) -> None:
        if question == "key.get_pressed":
            self._down[KEY_DOWN] = set(map(int, value[0]))
        elif question == "mouse.get_pos":
            self._pointer = int(value[0]), int(value[1])
        elif question.startswith("mouse.get_pressed"):
            self._down[MOUSE_DOWN] = {
                n for n, on in zip(_POLLED_BUTTONS, value, strict=False) if on
            }
        elif question in ("event.get", "event.poll", "event.wait"):
            for kind, details in value:
                if isinstance(kind, int) and isinstance(details, dict):
                    self._take_event({PAD_DOWN: JOY_DOWN, PAD_UP: JOY_UP}.get(kind, kind), details)

    def _take_event(self, kind: int, details: dict[str, Any]) -> None:
        if kind in (MOUSE_MOTION, MOUSE_DOWN, MOUSE_UP):
            self._pointer = int(details["pos"][0]), int(details["pos"][1])
        name = "key" if kind in (KEY_DOWN, KEY_UP) else "button"
        if kind in self._down:
            self._down[kind].add(int(details[name]))
            self._tapped.append((kind, int(details[name])))
        elif kind - 1 in self._down:
            self._down[kind - 1].discard(int(details[name]))
