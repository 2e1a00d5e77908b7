"""Hands the toolkit each picture's hash, or else its pixels through shared memory.

The standard library's hashes are slower than the copy, and only xxhash is quicker.
"""

from __future__ import annotations

import mmap
import os
import sys
from time import sleep
from typing import Any, Callable, NamedTuple

Hash = Callable[[Any, int], str]

# The first byte of a slot is 1 from when the hook fills it until the toolkit has read it.
SLOT_HEADER_BYTES = 64
MAX_SLOTS = 12
MAX_SLOT_BYTES = 64 << 20  # In all, but there are always two.


class RawFrame(NamedTuple):
    """Rows from the top, with four bytes a pixel: blue, green, red and one unused.

    `exact` says that the unused byte will be the same on replay, which saves clearing it.
    """

    pixels: Any
    width: int
    height: int
    exact: bool


class SharedPictures:
    def __init__(self, folder: str, hash_library: str) -> None:
        self._folder = folder
        self._hash = _own_xxhash() or _borrowed_xxhash(hash_library)
        self._slots: list[tuple[str, mmap.mmap]] = []
        self._capacity = 0

    def share(self, picture: RawFrame, keep: bool, on_wait: Callable[[], object]) -> Any:
        """The picture's hash, or where to find its pixels. `keep` asks for the pixels."""
        if picture.exact and not keep and self._hash:
            return self._hash(picture.pixels, picture.width)
        size = picture.width * picture.height * 4
        if size > self._capacity:
            self.close()
            self._capacity = 1 << size.bit_length()
        name, slot = self._free_slot(max(2, min(MAX_SLOTS, MAX_SLOT_BYTES // (size or 1))), on_wait)
        slot[SLOT_HEADER_BYTES : SLOT_HEADER_BYTES + size] = picture.pixels
        slot[0] = 1
        return [name, picture.width, picture.height, picture.exact]

    def close(self) -> None:
        for _, slot in self._slots:
            slot.close()
        self._slots.clear()

    def _free_slot(self, most: int, on_wait: Callable[[], object]) -> tuple[str, mmap.mmap]:
        while True:
            for _ in range(500):
                for name, slot in self._slots:
                    if not slot[0]:
                        return name, slot
                if len(self._slots) < most:
                    self._slots.append(self._new_slot())
                else:
                    sleep(0.0005)
            on_wait()

    def _new_slot(self) -> tuple[str, mmap.mmap]:
        name = f"picture-{os.getpid()}-{self._capacity}-{len(self._slots)}"
        with open(os.path.join(self._folder, name), "w+b") as file:
            file.truncate(SLOT_HEADER_BYTES + self._capacity)
            return name, mmap.mmap(file.fileno(), 0)


def _own_xxhash() -> Hash | None:
    try:
        from xxhash import xxh3_64_hexdigest
    except ImportError:
        return None
    return xxh3_64_hexdigest


def _borrowed_xxhash(library: str) -> Hash | None:
    """The C function in the toolkit's copy of xxhash, which may be built for another Python.

    `CDLL` would look for all of that Python's functions, and a lazy `dlopen` looks for none.
    """
    if sys.platform == "win32":
        return None
    import ctypes

    system = ctypes.CDLL(None)
    system.dlopen.restype = system.dlsym.restype = ctypes.c_void_p
    handle = system.dlopen(os.fsencode(library), os.RTLD_LAZY)
    address = handle and system.dlsym(ctypes.c_void_p(handle), b"XXH3_64bits_withSeed")
    if not address:
        return None
    signature = ctypes.c_uint64, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_uint64
    function = ctypes.PYFUNCTYPE(*signature)(address)

    def hash_pixels(pixels: Any, seed: int) -> str:
        view = (ctypes.c_char * pixels.length).from_buffer(pixels)
        return f"{function(view, len(view), seed):016x}"

    return hash_pixels
