"""The one gate between the game and the outside world.

Live, a question goes to the real function, and the answer is logged if it is news. On replay, the
answer comes from the log. Each question is counted apart, so the order of questions is free.
"""

from __future__ import annotations

import os
import sys
from _thread import get_ident
from collections import deque
from contextlib import contextmanager, suppress
from typing import Any, Callable, Iterator, NoReturn

from .channel import Channel
from .patching import Function, ImportWatcher, replace
from .values import decode, decode_error, encode, encode_error

UNKNOWN: Any = object()

# A replay that asks one question this often, with no answer left, waits for what will never come.
MAX_IDLE_QUESTIONS = 3_000_000

_OPTIONAL = "file.", "thread."


class Session:
    def __init__(self, channel: Channel, config: dict[str, Any]) -> None:
        self.channel = channel
        self.config = config
        self.imports = ImportWatcher()
        self.live: bool = config["mode"] == "capture"
        self.headless: bool = config["mode"] == "replay"
        self.protects_files = not self.live  # A branch too, or it would overwrite newer saves.
        self.scratch: str = config["scratch"]
        self.tick = 0
        self.forked = False
        self.thread: int | None = get_ident()
        self.paused = False  # True inside a real call, whose own questions are not the game's.
        self.before_frame: list[Callable[[], object]] = []
        self.before_fork: list[Callable[[], object]] = []
        self.skips_drawing = False  # True in a frame whose picture nobody will look at.
        self.before_drawing: list[Callable[[], object]] = []
        self.on_live: list[Callable[[], object]] = []
        self._last: dict[str, Any] = {}
        self._repeats: dict[str, int] = {}  # Askings since the frame began or the last news.
        self._due: dict[str, deque[tuple[int, Any]]] = {}
        self._noted: set[tuple[str, str]] = set()

    def is_game(self) -> bool:
        """Whether a call made now is the game's own, on its own thread."""
        return not self.paused and get_ident() == self.thread

    @contextmanager
    def pause(self) -> Iterator[None]:
        pausing = self.is_game()
        if pausing:
            self.paused = True
        try:
            yield
        finally:
            if pausing:
                self.paused = False

    def ask(self, question: str, real: Callable[[], Any], usual: Any = UNKNOWN) -> Any:
        """A state, such as the pointer's place. Its answer stands until the log has another."""
        if not self.is_game():
            return real()
        expected = self._last.get(question, usual)
        if self.live:
            value = self._call(question, real, expected, remember=True)
            self._log(question, encode(value), expected, remember=True)
            return value
        answer = self._last[question] = self._recall(question, expected)
        return decode(_unless_error(answer))

    def poll(self, question: str, real: Callable[[], Any], nothing: Any) -> Any:
        """News, such as events, which `real` gives as JSON. Only for the game's own calls."""
        if not self.live:
            return _unless_error(self._recall(question, nothing))
        answer = self._call(question, real, nothing, remember=False)
        self._log(question, answer, nothing, remember=False)
        return answer

    def step(self, question: str, real: int) -> int:
        """As `poll`, for a number that is nearly always 0, and that games ask for very often."""
        if not self.live:
            recorded: int = self._recall(question, 0)
            return recorded
        self._log(question, real, 0, False)
        return real

    def can_answer(self, question: str) -> bool:
        return self.live or question in self._last or question in self._due

    def answer_for(self, module: Any, prefix: str, names: str) -> None:
        """Make questions of some functions of a module. A replay never calls them."""
        for name in names.split():
            replace(module, name, self._asker(f"{prefix}.{name}"))

    def _asker(self, name: str) -> Function:
        def stand_in(real: Function, /, *args: Any, **kwargs: Any) -> Any:
            return self.ask(question_for(name, args, kwargs), lambda: real(*args, **kwargs))

        return stand_in

    def attempt(self, question: str, real: Callable[[], Any]) -> Any:
        """A command that a replay carries out too, but whose outcome is the recorded one."""
        if not self.live and self.is_game():
            with suppress(Exception), self.pause():
                real()
        return self.ask(question, real, usual=None)

    def note(self, kind: str, name: str, value: Any = None) -> None:
        """Log a fact that belongs to no frame, once."""
        if self.live and (kind, name) not in self._noted:
            self._noted.add((kind, name))
            self.send("note", kind, name, encode(value))

    def warn(self, message: str) -> None:
        self.note("warning", message)

    def send(self, *message: object) -> None:
        if self.thread is None:  # A process that the game itself forked.
            return
        try:
            self.channel.send(*message)
        except OSError:
            leave()

    def detach(self) -> None:
        """A forked process is no part of the recording, and must not hold its channel open."""
        self.thread = None
        self.channel.close()

    def begin_frame(self, answers: list[Any]) -> None:
        self._repeats.clear()
        for question, repeats, answer in answers:
            self._due.setdefault(question, deque()).append((repeats, answer))

    def take_unasked(self, question: str) -> list[Any]:
        return [answer for _, answer in self._due.pop(question, ())]

    def settle_unasked(self) -> list[str]:
        """The questions whose answers the game left unused. Optional ones are no fault."""
        for question, answers in self._due.items():
            self._last[question] = answers[-1][1]
        unasked = [question for question in self._due if not question.startswith(_OPTIONAL)]
        self._due.clear()
        return unasked

    def go_live(self) -> None:
        self.live = True
        with self.pause():
            for resume in self.on_live:
                resume()

    def diverge(self, cause: str, why: str = "") -> NoReturn:
        """`why` is "unanswered" if the log lacks an answer, and "hung" if no frame comes."""
        self.send("diverged", cause, why)
        leave()

    def _call(self, question: str, real: Callable[[], Any], expected: Any, remember: bool) -> Any:
        self.paused = True
        try:
            return real()
        except Exception as error:
            self._log(question, encode_error(error), expected, remember)
            raise
        finally:
            self.paused = False

    def _log(self, question: str, answer: Any, expected: Any, remember: bool) -> None:
        if answer == expected:
            self._repeats[question] = self._repeats.get(question, 0) + 1
            return
        self.send("answer", question, self._repeats.pop(question, 0), answer)
        if remember:
            self._last[question] = answer

    def _recall(self, question: str, expected: Any) -> Any:
        repeats = self._repeats.get(question, 0)
        due = self._due.get(question)
        if due and due[0][0] == repeats:
            self._repeats[question] = 0
            if len(due) == 1:
                del self._due[question]
            return due.popleft()[1]
        if expected is UNKNOWN:
            self.diverge(
                f"the game asked for {question}, which the recording has no answer to", "unanswered"
            )
        if repeats > MAX_IDLE_QUESTIONS and not due:
            self.diverge(f"the game keeps asking for {question}, and shows no frame", "unanswered")
        self._repeats[question] = repeats + 1
        return expected


def question_for(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> str:
    """Numbers among the arguments tell questions apart, as in `get_axis(0)` and `get_axis(1)`."""
    numbers = [str(int(each)) for each in (*args, *kwargs.values()) if isinstance(each, int)]
    return f"{name}({','.join(numbers)})" if numbers else name


def _unless_error(answer: Any) -> Any:
    if isinstance(answer, dict) and "error" in answer:
        raise decode_error(answer)
    return answer


def leave() -> NoReturn:
    """End the process at once, so that none of the game's own clean-up runs."""
    with suppress(Exception):
        sys.stdout.flush()
    os._exit(0)
