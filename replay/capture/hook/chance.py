"""Draws all of the game's entropy from the recording's seed, so none of it has to be logged.

`secrets`, `uuid4` and numpy's generators all seed themselves through what is replaced here.
"""

from __future__ import annotations

import os
import random
import sys
from hashlib import shake_128
from itertools import count
from typing import Any

from .patching import Function, is_standard, replace, replace_method
from .session import Session


def install(session: Session) -> None:
    draws = count()

    def urandom(real: Function, size: int) -> Any:
        if session.paused or session.thread is None or size < 0:
            return real(size)
        return shake_128(f"{session.config['seed']} {next(draws)}".encode()).digest(size)

    def seed(real: Function, generator: random.Random, a: Any = None, version: int = 2) -> None:
        real(generator, int.from_bytes(os.urandom(32), "big") if a is None else a, version)

    def getpid(real: Function) -> Any:
        if is_standard(sys._getframe(1).f_code.co_filename):
            return real()
        return session.ask("os.getpid", real) if session.can_answer("os.getpid") else real()

    replace(os, "urandom", urandom)
    replace(random, "_urandom", urandom)
    replace(os, "getpid", getpid)
    replace_method(random.Random, "seed", seed)
    random.seed = random._inst.seed
    random.seed()
