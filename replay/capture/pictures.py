"""The game's pictures: reading them from shared memory, and the checks that a recording keeps."""

import mmap
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from xxhash import xxh3_64_digest

from replay.capture.hook.pictures import SLOT_HEADER_BYTES

GAME = "pygame"
TICK_RATE = 60  # A tick is a frame, however long it took. This only spaces the running digests.


class Frame(NamedTuple):
    """Rows from the top, with four bytes a pixel: blue, green, red, and one that means nothing."""

    pixels: bytes
    size: tuple[int, int]

    def rgb(self) -> bytes:
        packed = bytearray(len(self.pixels) // 4 * 3)
        for channel in range(3):
            packed[channel::3] = self.pixels[2 - channel :: 4]
        return bytes(packed)


class PictureReader:
    """The toolkit's side of one process's `SharedPictures`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._slots: dict[str, mmap.mmap] = {}

    def read(self, shared: str | list[Any], keep: bool) -> tuple[bytes, Frame | None]:
        """The picture's hash, and with `keep` a copy of it. Its slot is then free again."""
        if isinstance(shared, str):
            return bytes.fromhex(shared), None
        name, width, height, exact = shared
        slot = self._slots.get(name) or self._open(name)
        stop = SLOT_HEADER_BYTES + width * height * 4
        if not exact:
            slot[SLOT_HEADER_BYTES + 3 : stop : 4] = bytes(width * height)
        with memoryview(slot) as whole, whole[SLOT_HEADER_BYTES:stop] as pixels:
            digest = xxh3_64_digest(pixels, width)
            frame = Frame(bytes(pixels), (width, height)) if keep else None
        slot[0] = 0
        return digest, frame

    def close(self) -> None:
        while self._slots:
            self._slots.popitem()[1].close()

    def _open(self, name: str) -> mmap.mmap:
        path = self._folder / name
        with path.open("r+b") as file:
            self._slots[name] = mmap.mmap(file.fileno(), 0)
        with suppress(OSError):  # Windows keeps it until the folder goes.
            path.unlink()
        return self._slots[name]


class PictureChecks:
    """A captured program as the `Game` that a recorder or a run needs.

    Its state is a hash of every picture so far. A tick's command is one byte of its picture's hash,
    which names the very frame that differs; the digests catch what one byte lets through.
    """

    name = GAME
    ruleset = 1
    tick_rate = TICK_RATE
    subsystems = ("picture",)

    def __init__(self) -> None:
        self.next_hash = b""
        self.facts: Mapping[str, Any] = {}
        self._running = b""

    def start(self, setup: bytes, seed: int, seats: int, ruleset: int) -> None:
        self._running = b""

    def apply(self, edit: bytes) -> None:
        """The edits are the log, which is read as a whole."""

    def step(self, commands: Sequence[int]) -> Sequence[Any]:
        if self.next_hash:
            self._running = xxh3_64_digest(self._running + self.next_hash)
        self.next_hash = b""
        return ()

    def digests(self) -> Sequence[bytes]:
        return [self._running]

    def save(self) -> bytes:
        return self._running

    def restore(self, saved: bytes) -> None:
        self._running = saved

    def describe(self) -> Mapping[str, object]:
        return {"pictures": self._running.hex()}

    def summary(self) -> Mapping[str, Any]:
        return self.facts
