"""One process that replays a capture."""

import os
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

from replay.capture.hook.channel import Channel
from replay.capture.log import CaptureLog
from replay.capture.pictures import Frame, PictureReader
from replay.capture.process import GameProcess
from replay.capture.program import Program

MAX_ORDER_FRAMES = 1000
PATIENCE_S = 30  # A frame that takes this much longer than it could have is taken to hang.

Mode = Literal["replay", "branch"]


class Shown(NamedTuple):
    tick: int
    hash: bytes
    frame: Frame | None
    unasked: list[str]


class Replay:
    """Goes forward only. `done` counts the frames shown, and `stopped` says that it has ended."""

    def __init__(
        self, log: CaptureLog, channel: Channel, scratch: Path, pid: int, done: int
    ) -> None:
        self.log = log
        self.pid = pid
        self.done = done
        self.stopped = False
        self.refusal = ""  # Why the hook gave up, if it did.
        self.refusal_kind = ""  # "unanswered" for want of an answer, or "hung" for want of a frame.
        self.on_message: Callable[[list[Any]], object] = lambda message: None
        self.channel = channel
        self.pictures = PictureReader(scratch)
        self._scratch = scratch
        self._busy = False

    def play(
        self, stop: int, hash_from: int, keep_from: int, draw_from: int = 0
    ) -> Iterator[Shown]:
        """Show the frames before `stop`. From two ticks on, give their hashes, and their pixels.

        The frame after the log's last is what the game did until it ended. Before `draw_from` the
        game's drawing on the screen has no effect, which is quick but may spoil later pictures.
        """
        while self.done < stop and not self.stopped:
            end = min(stop, self.done + MAX_ORDER_FRAMES)
            self.order("play", self.log.answers[self.done : end], draw_from, hash_from, keep_from)
            self._busy = True
            while self.done < end and (message := self._next("frame")):
                _, tick, shared, unasked = message
                self.done = tick + 1
                self._busy = self.done < end
                if shared:
                    yield Shown(tick, *self.pictures.read(shared, tick >= keep_from), unasked)

    def order(self, *message: object) -> None:
        with suppress(OSError):  # Its end will be seen when its answer is awaited.
            self.channel.send(*message)

    def fork(self) -> "Replay | None":
        """A copy at the same frame, unless this one cannot be copied safely just now."""
        if sys.platform != "linux" or self.stopped:
            return None
        # A path to the folder itself may be too long for a socket's address.
        folder = os.open(self._scratch, os.O_RDONLY)
        address = Path(f"/proc/{os.getpid()}/fd/{folder}/fork")
        try:
            with socket.socket(socket.AF_UNIX) as listener:
                listener.bind(str(address))
                listener.listen()
                self.order("fork", str(address))
                message = self._next("forked")
                if message is None or message[1] is None:
                    return None
                descriptor = listener.accept()[0].detach()
        finally:
            address.unlink(missing_ok=True)
            os.close(folder)
        self.pictures.close()
        return Replay(
            self.log, Channel(descriptor, descriptor), self._scratch, message[1], self.done
        )

    def close(self) -> None:
        """A process that waits for orders ends by itself when its channel closes."""
        if self._busy and not self.stopped and sys.platform != "win32":
            with suppress(OSError):
                os.kill(self.pid, signal.SIGKILL)
        self.stopped = True
        self.channel.close()
        self.pictures.close()

    def _next(self, wanted: str) -> list[Any] | None:
        while message := self.channel.receive():
            if message[0] == wanted:
                return message
            if message[0] == "diverged":
                _, self.refusal, self.refusal_kind = message
            self.on_message(message)
        self.stopped = True
        return None


def start_replay(
    log: CaptureLog, program: Program, mode: Mode = "replay", *, copies: bool, **options: bool
) -> tuple[GameProcess, Replay]:
    """With `copies`, small data files come from the log too, as saves always do."""
    config = {
        "mode": mode,
        "arguments": program.arguments_for(log),
        "seed": log.recording.header.seed,
        "epoch": log.setup.epoch,
        "originals": {**(log.notes["copy"] if copies else {}), **log.notes["save"]},
        "video_driver": _windowless_driver(log) if mode == "replay" else None,
        "patience_s": PATIENCE_S,
        **options,
    }
    quiet = mode == "replay" and not options.get("debug")
    process = GameProcess(program, config, program.folder_for(log), log.setup.hash_seed, quiet)
    return process, Replay(log, process.channel, process.scratch, process.pid, 0)


def _windowless_driver(log: CaptureLog) -> str | None:
    """SDL's dummy driver has no OpenGL. Outside Linux, such a game gets a hidden window."""
    if not log.notes["driver"]:
        return "dummy"
    return "offscreen" if sys.platform == "linux" else None
