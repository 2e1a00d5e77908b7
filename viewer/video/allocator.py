"""Stops the C library from handing memory back to the system between one frame and the next."""

import ctypes
import platform

_M_TRIM_THRESHOLD, _M_TOP_PAD, _M_MMAP_THRESHOLD = -1, -2, -3  # From glibc's malloc.h.
_SETTINGS = {_M_TRIM_THRESHOLD: 64 << 20, _M_TOP_PAD: 16 << 20, _M_MMAP_THRESHOLD: 16 << 20}


def keep_freed_memory() -> None:
    """Each frame makes and frees large pictures, whose pages would all be faulted in again."""
    if platform.libc_ver()[0] == "glibc":
        for setting, size_bytes in _SETTINGS.items():
            ctypes.CDLL(None).mallopt(setting, size_bytes)
