"""From a game's digests to the bytes that a recording keeps of them."""

from collections.abc import Iterable, Sequence
from hashlib import sha256

from replay.errors import ReplayError

_RUNNING_BYTES = 8


def combine(digests: Iterable[bytes]) -> str:
    """One digest, in hexadecimal, for a whole state."""
    return sha256(b"".join(sha256(digest).digest() for digest in digests)).hexdigest()


class RunningHashes:
    """For each second, a hash of each subsystem's digests so far.

    A recording keeps one byte of each. The hash is cumulative, so a difference that passes one
    byte (one time in 256) is caught by the next, even if the states have become equal again.
    """

    def __init__(self, subsystems: int, seconds: Iterable[bytes] = ()) -> None:
        self._subsystems = subsystems
        self.seconds = list(seconds)

    def add(self, digests: Sequence[bytes]) -> bytes:
        """Take in the next second's digests, and return its check bytes."""
        if len(digests) != self._subsystems:
            raise ReplayError(f"{len(digests)} digests for {self._subsystems} subsystems")
        last = self.seconds[-1] if self.seconds else b""
        hashes = [
            sha256(last[n * _RUNNING_BYTES : (n + 1) * _RUNNING_BYTES] + digest).digest()
            for n, digest in enumerate(digests)
        ]
        self.seconds.append(b"".join([running[:_RUNNING_BYTES] for running in hashes]))
        return self.check(-1)

    def check(self, second: int) -> bytes:
        return self.seconds[second][::_RUNNING_BYTES]
