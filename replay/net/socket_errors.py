"""Why a socket failed, in the same words on every system."""

import ctypes
import errno
import os
import socket
import sys

from replay.errors import reason

# Winsock has its own numbers for these, which `errno` knows and `os.strerror` does not.
_REASONS = {
    getattr(errno, "WSAEACCES", errno.EACCES): "permission denied",
    errno.EADDRINUSE: "address already in use",
    errno.EADDRNOTAVAIL: "this machine has no such address",
    errno.ECONNREFUSED: "connection refused",
    errno.EHOSTUNREACH: "no route to host",
    errno.ENETUNREACH: "network is unreachable",
    errno.ETIMEDOUT: "connection timed out",
}
_LOOKUP_REASONS = {
    socket.EAI_AGAIN: "the name cannot be looked up at present",
    socket.EAI_NONAME: "name or service not known",
}


def socket_reason(error: OSError | UnicodeError) -> str:
    """Uses the error number, since asyncio's message only repeats the address."""
    if isinstance(error, UnicodeError):
        return "it is not a valid name"
    if not error.errno:  # A name had several addresses, and all failed.
        return "nothing answers there"
    if isinstance(error, socket.gaierror):
        return _LOOKUP_REASONS.get(error.errno) or reason(error)
    if sys.platform == "win32":
        words = ctypes.FormatError(error.errno)
    else:
        words = os.strerror(error.errno)
    return _REASONS.get(error.errno) or reason(OSError(error.errno, words))
