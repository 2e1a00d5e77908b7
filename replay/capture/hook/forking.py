"""Copies a replay with `fork`, on Linux. A copy that is left waiting is a checkpoint."""

from __future__ import annotations

import os
import random
import signal
import socket
import stat
import sys
import threading
import warnings
from _thread import get_ident
from contextlib import suppress

from .channel import Channel
from .session import Session


def fork_on_request(session: Session, address: str) -> None:
    """The copy connects to `address`, and takes its orders from there."""
    if sys.platform != "linux" or threading.active_count() > 1:
        session.send("forked", None)
        return
    with session.pause():
        for prepare in session.before_fork:
            prepare()
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        chance = random.getstate()
        asyncio = sys.modules.get("asyncio")
        loop = asyncio._get_running_loop() if asyncio else None
        offsets = _file_offsets()
        connection = socket.socket(socket.AF_UNIX)
        connection.connect(address)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Python counts SDL's idle timer as a thread.
            try:
                pid = os.fork()
            except OSError:
                pid = None
        if pid != 0:
            connection.close()
            session.send("forked", pid)
            return
        descriptor = connection.detach()
        session.channel, session.thread = Channel(descriptor, descriptor), get_ident()
        session.forked = True
        _reopen(offsets)
        random.setstate(chance)  # A fork reseeds the generator and forgets the running loop.
        if asyncio and loop:
            asyncio._set_running_loop(loop)
            asyncio.set_event_loop(loop)


def _file_offsets() -> dict[int, int]:
    offsets = {}
    for descriptor in map(int, os.listdir("/proc/self/fd")):
        with suppress(OSError):
            if descriptor > 2 and stat.S_ISREG(os.fstat(descriptor).st_mode):
                offsets[descriptor] = os.lseek(descriptor, 0, os.SEEK_CUR)
    return offsets


def _reopen(offsets: dict[int, int]) -> None:
    """Forks share their places in open files, and a font reads its file as it goes."""
    if sys.platform != "linux":
        return
    import fcntl

    for descriptor, offset in offsets.items():
        with suppress(OSError):
            flags = fcntl.fcntl(descriptor, fcntl.F_GETFL) & (os.O_ACCMODE | os.O_APPEND)
            own = os.open(f"/proc/self/fd/{descriptor}", flags)
            os.lseek(own, offset, os.SEEK_SET)
            os.dup2(own, descriptor, inheritable=False)
            os.close(own)
