"""One clock of whole milliseconds behind every way to tell the time.

It catches up with the real one after each wait, on the first readings that follow, and often
enough in a loop that spins on it. Only its steps are logged, so most readings cost nothing.
"""

from __future__ import annotations

import datetime
import sys
import time
from functools import lru_cache
from time import perf_counter
from typing import Any, Callable

from .patching import Function, is_standard, replace, replace_method, set_on_type
from .session import Session

READING, WAIT, FRAME = QUESTIONS = "clock", "clock.wait", "clock.frame"

EXACT_READINGS = 2
SPIN_READINGS = 512
MAX_LAG_MS = 20

_UPTIME_S = 1000  # Where the monotonic clocks start.
_real_localtime, _real_gmtime = time.localtime, time.gmtime


class GameClock:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.ms = 0
        self._last_us = 0
        self._readings = 0
        self._exact_readings = EXACT_READINGS
        self._frame_ms = 0
        self._origin = perf_counter()
        session.before_frame.append(self._end_frame)
        session.on_live.append(self._resume)

    def read_ms(self) -> int:
        self._readings += 1
        exact = self._readings <= self._exact_readings or not self._readings % SPIN_READINGS
        self._catch_up(READING, 1 if exact else MAX_LAG_MS)
        return self.ms

    def read_us(self) -> int:
        """Never the same twice, since games divide by the time between two readings."""
        self._last_us = max(self._last_us + 1, self.read_ms() * 1000)
        return self._last_us

    def wait(self, real: Callable[[], object], paces: bool = False) -> int:
        """Wait if live, and return the milliseconds that passed.

        If the wait `paces` the game, it does not time its own frames and needs no exact readings.
        """
        before = self.ms
        if self._session.live:
            with self._session.pause():
                real()
        self._catch_up(WAIT, 1)
        self._exact_readings = 0 if paces else EXACT_READINGS
        self._readings = 0
        return self.ms - before

    def _catch_up(self, question: str, least_ms: int) -> None:
        lag_ms = int((perf_counter() - self._origin) * 1000) - self.ms
        self.ms += self._session.step(question, lag_ms if lag_ms >= least_ms else 0)

    def _end_frame(self) -> None:
        if self.ms == self._frame_ms:  # Nothing has paced this frame.
            self._exact_readings = EXACT_READINGS
        self._catch_up(FRAME, 1 if self.ms == self._frame_ms else MAX_LAG_MS)
        for question in QUESTIONS:  # Changed code may look at the clock less often.
            self.ms += sum(self._session.take_unasked(question))
        self._frame_ms, self._readings = self.ms, 0

    def _resume(self) -> None:
        self._origin = perf_counter() - self.ms / 1000


@lru_cache(maxsize=None)
def _needs_real_time(filename: str) -> bool:
    """The standard library times real things, such as a child process. Its schedulers do not."""
    return is_standard(filename) and not any(name in filename for name in ("asyncio", "sched.py"))


class StandardTime:
    """Puts `time`, `datetime` and asyncio's waits on the game's clock."""

    def __init__(self, session: Session, clock: GameClock) -> None:
        self._session = session
        self._clock = clock
        self._epoch_s: int = session.config["epoch"]
        bases = {"time": self._epoch_s, "monotonic": _UPTIME_S, "perf_counter": _UPTIME_S}
        for name, base_s in {**bases, "process_time": 0, "thread_time": 0}.items():
            replace(time, name, self._reader(base_s, lambda us: us / 1e6))
            replace(time, f"{name}_ns", self._reader(base_s, lambda us: us * 1000))
        replace(time, "sleep", self._sleep)
        replace(time, "gmtime", self._with_default(0, self._now))
        replace(time, "ctime", self._with_default(0, self._now))
        replace(time, "asctime", self._with_default(0, self._local_now))
        replace(time, "strftime", self._with_default(1, self._local_now))
        replace(time, "localtime", self._localtime)
        self._patch_datetime()
        session.imports.after("asyncio.base_events", self._patch_asyncio)

    def _is_game(self) -> bool:
        """For a stand-in to ask about its own caller."""
        caller = sys._getframe(1).f_back
        if caller is None or not self._session.is_game():
            return False
        return not _needs_real_time(caller.f_code.co_filename)

    def _reader(self, base_s: int, convert: Callable[[int], float]) -> Function:
        def read(real: Function) -> Any:
            if not self._is_game():
                return real()
            return convert(base_s * 1_000_000 + self._clock.read_us())

        return read

    def _sleep(self, real: Function, seconds: float) -> None:
        if self._is_game() and seconds >= 0:
            self._clock.wait(lambda: real(seconds))
        else:
            real(seconds)

    def _now(self) -> float:
        return self._epoch_s + self._clock.read_us() / 1e6

    def _utc_offset(self, now: float) -> int:
        offset: int = self._session.ask("time.zone", lambda: _real_localtime(now).tm_gmtoff, 0)
        return offset

    def _local_now(self) -> time.struct_time:
        now = self._now()
        here, offset = _real_localtime(now), self._utc_offset(now)
        return here if here.tm_gmtoff == offset else _real_gmtime(now + offset)

    def _localtime(self, real: Function, seconds: float | None = None) -> Any:
        return self._local_now() if seconds is None and self._is_game() else real(seconds)

    def _with_default(self, given: int, default: Callable[[], object]) -> Function:
        """For a function whose last argument is the present time if it is left out."""

        def stand_in(real: Function, *args: Any) -> Any:
            return real(*args, default()) if len(args) == given and self._is_game() else real(*args)

        return stand_in

    def _patch_datetime(self) -> None:
        real_now, utc = vars(datetime.datetime)["now"], datetime.timezone.utc

        def local(kind: Any) -> Any:
            moment = self._now()
            return kind.fromtimestamp(moment + self._utc_offset(moment), utc).replace(tzinfo=None)

        def now(kind: Any, tz: Any = None) -> Any:
            if not self._is_game():
                return real_now(kind, tz)
            return local(kind) if tz is None else kind.fromtimestamp(self._now(), tz)

        def utcnow(kind: Any) -> Any:
            moment = kind.fromtimestamp(self._now(), utc) if self._is_game() else None
            return (moment or real_now(kind, utc)).replace(tzinfo=None)

        def today(kind: Any) -> Any:
            whole = kind if issubclass(kind, datetime.datetime) else datetime.datetime
            moment = local(whole) if self._is_game() else real_now(whole)
            return moment if whole is kind else kind(moment.year, moment.month, moment.day)

        set_on_type(datetime.datetime, "now", classmethod(now))
        set_on_type(datetime.datetime, "utcnow", classmethod(utcnow))
        set_on_type(datetime.date, "today", classmethod(today))

    def _patch_asyncio(self, base_events: Any) -> None:
        def select(real: Function, timeout: float | None = None) -> Any:
            if not timeout or not self._session.is_game():
                return real(timeout)
            ready: list[Any] = []
            self._clock.wait(lambda: ready.extend(real(timeout)))
            return ready if self._session.live else real(0)

        def run_forever(real: Function, loop: Any) -> None:
            if "select" not in vars(loop._selector):
                replace(loop._selector, "select", select)
            real(loop)

        replace_method(base_events.BaseEventLoop, "run_forever", run_forever)
