"""The event queue and its timers.

An event is logged as `[type, attributes]`. One that the game made itself may hold any object, so
it is logged as a reference, and a replay takes it from the game again.
"""

from __future__ import annotations

from time import sleep
from typing import Any, Callable

from .clock import GameClock
from .event_types import EventTypes
from .patching import Function, replace
from .session import UNKNOWN, Session
from .values import decode, encode

MAX_POSTED = 65535  # The length of SDL's queue.
MAX_QUICK_POLLS = 200  # In a frame. A loop that only polls is then slowed, to replay quickly.
POLLS_PER_MS = 20

_MARK = "_a22_reference"
_TIMER = "timer"


class Events:
    def __init__(self, session: Session, clock: GameClock, pygame: Any) -> None:
        self._session = session
        self._clock = clock
        self._pygame = pygame
        self._event = pygame.event.Event
        self._types = EventTypes(pygame)
        self._real_post, self._real_clear = pygame.event.post, pygame.event.clear
        self._real_set_timer = pygame.time.set_timer
        self._posted: dict[int, Any] = {}
        self._posts = 0
        self._timers: dict[int, tuple[Any, int, int, int]] = {}
        self._empty_polls = 0
        self._held: dict[tuple[int, int], Any] = {}
        self.seen_keys: set[int] = set()
        self.windows: list[Any] = []
        self.after_pump: list[Callable[[], object]] = []
        for name in ("get", "poll", "wait", "peek", "pump", "clear", "post"):
            replace(pygame.event, name, self._own(getattr(self, f"_{name}")))
        replace(pygame.time, "set_timer", self._own(self._set_timer))
        if hasattr(pygame, "fastevent"):
            for name in ("get", "poll", "wait", "pump", "post"):
                setattr(pygame.fastevent, name, getattr(pygame.event, name))
        session.before_frame.append(lambda: setattr(self, "_empty_polls", 0))
        session.on_live.append(self._resume)

    def _own(self, stand_in: Function) -> Function:
        def guarded(real: Function, /, *args: Any, **kwargs: Any) -> Any:
            if self._session.is_game():
                return stand_in(real, *args, **kwargs)
            return real(*args, **kwargs)

        return guarded

    def _get(self, real: Function, *args: Any, **kwargs: Any) -> list[Any]:
        return self._take("event.get", lambda: real(*args, **kwargs))

    def _poll(self, real: Function) -> Any:
        return self._first(self._take("event.poll", lambda: [real()]))

    def _wait(self, real: Function, timeout: int = 0) -> Any:
        def wait() -> list[Any]:
            return [real(timeout) if timeout else real()]

        events = self._take("event.wait", wait, nothing=[] if timeout else UNKNOWN)
        self._clock.wait(lambda: None)
        return self._first(events)

    def _peek(self, real: Function, *args: Any, **kwargs: Any) -> Any:
        def peek() -> Any:
            found = real(*args, **kwargs)
            return found if isinstance(found, bool) else self._encode_all([found])

        answer = self._session.poll("event.peek", peek, False)
        self._pumped(found=bool(answer))
        if isinstance(answer, bool):
            return answer
        return self._first([self._decode(kind, details, taking=False) for kind, details in answer])

    def _pump(self, real: Function) -> None:
        if self._session.live:
            real()
        self._pumped(found=False)

    def _clear(self, real: Function, eventtype: Any = None, pump: bool = True) -> None:
        real(eventtype, pump)
        kinds = [eventtype] if isinstance(eventtype, int) else eventtype
        for serial, event in list(self._posted.items()):
            if kinds is None or event.type in kinds:
                del self._posted[serial]
        self._pumped(found=False)

    def _post(self, real: Function, event: Any) -> Any:
        if not isinstance(event, self._pygame.event.EventType):
            return real(event)
        serial = self._posts + 1
        posted = self._session.ask("event.post", lambda: real(self._marked(event, serial)), True)
        if posted is not False:
            self._posts = serial
            self._posted[serial] = event
            self._posted.pop(serial - MAX_POSTED, None)
        return posted

    def _set_timer(self, real: Function, event: Any, millis: int, loops: int = 0) -> None:
        if isinstance(event, int):
            event = self._event(event)
        self._session.ask(
            "time.set_timer", lambda: real(self._marked(event, _TIMER), millis, loops), None
        )
        self._timers[event.type] = event, millis, loops, self._clock.ms
        # A replay takes a timer's events from the log, so no picture would show a change here.
        asked = int(millis), int(loops)
        recorded = self._session.ask("time.set_timer.interval", lambda: asked, None)
        if recorded not in (None, asked):
            now, before = _timer_words(*asked), _timer_words(*recorded)
            self._session.diverge(f"the game set a timer for {now}, and not for {before}")

    def _marked(self, event: Any, reference: object) -> Any:
        return self._event(event.type, {**event.__dict__, _MARK: reference})

    def _first(self, events: list[Any]) -> Any:
        return events[0] if events else self._event(self._pygame.NOEVENT)

    def _take(self, question: str, real: Callable[[], list[Any]], nothing: Any = ()) -> list[Any]:
        nothing = [] if nothing == () else nothing
        answer = self._session.poll(question, lambda: self._encode_all(real()), nothing)
        self._pumped(found=bool(answer))
        return [self._decode(kind, details, taking=True) for kind, details in answer]

    def _pumped(self, found: bool) -> None:
        for follow in self.after_pump:
            follow()
        self._empty_polls += not found
        slowed = self._empty_polls > MAX_QUICK_POLLS and not self._empty_polls % POLLS_PER_MS
        if slowed and self._session.live:
            sleep(0.001)

    def _encode_all(self, events: list[Any]) -> list[Any]:
        return [[self._types.encode(each.type), self._encode(each)] for each in events if each.type]

    def _encode(self, event: Any) -> Any:
        attributes = event.__dict__
        if _MARK in attributes:
            reference = attributes[_MARK]
            return reference if reference == _TIMER else self._posts - reference
        encoded = {name: encode(value) for name, value in attributes.items()}
        if attributes.get("window") in self.windows:
            encoded["window"] = self.windows.index(attributes["window"])
        if event.type == self._pygame.KEYDOWN and "key" in attributes:
            self.name_key(event.key)
        return encoded

    def name_key(self, key: int) -> None:
        self._session.note("key", str(key), self._pygame.key.name(key))

    def _decode(self, logged_type: int | str, details: Any, taking: bool) -> Any:
        kind = self._types.decode(logged_type)
        if isinstance(details, dict):
            attributes = {name: decode(value) for name, value in details.items()}
            if isinstance(attributes.get("window"), int):
                attributes["window"] = self.windows[attributes["window"]]
            self._track(kind, attributes)
            return self._event(kind, attributes)
        if details == _TIMER:
            event = self._timers.get(kind, (None,))[0]
        else:
            event = (self._posted.pop if taking else self._posted.get)(self._posts - details, None)
        if event is None or event.type != kind:
            name = self._pygame.event.event_name(kind)
            self._session.diverge(f"the game did not post the {name} that it did when recorded")
        return self._event(kind, event.__dict__)

    def _track(self, kind: int, attributes: dict[str, Any]) -> None:
        """Keep the release of each key and button that is down."""
        pygame = self._pygame
        if kind in (pygame.KEYDOWN, pygame.KEYUP) and "key" in attributes:
            self.seen_keys.add(attributes["key"])
            release = pygame.KEYUP, attributes["key"]
        elif kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and "button" in attributes:
            release = pygame.MOUSEBUTTONUP, attributes["button"]
        else:
            return
        if kind == release[0]:
            self._held.pop(release, None)
        else:
            self._held[release] = dict(attributes)

    def _resume(self) -> None:
        """The new player holds nothing, and the timers and the game's own events carry on."""
        self._real_clear()
        for (kind, _), attributes in self._held.items():
            self._real_post(self._event(kind, attributes))
        for serial, event in self._posted.items():
            self._real_post(self._marked(event, serial))
        for event, millis, loops, since_ms in self._timers.values():
            left = loops - (self._clock.ms - since_ms) // millis if loops and millis > 0 else 0
            if millis > 0 and (left > 0 or not loops):
                self._real_set_timer(self._marked(event, _TIMER), millis, left)


def _timer_words(millis: int, loops: int) -> str:
    return f"every {millis} ms" + (f", {loops} times" if loops else "")
