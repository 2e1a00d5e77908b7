"""Every bound on a recording. Together they cap what a hostile file can cost to open."""

from replay.errors import UnsupportedError

HOURS = 24
SEATS = 8
TICK_RATE = 1000
SUBSYSTEMS = 16
SEED = 2**64 - 1
RULESET = 2**31 - 1
DIGEST_VERSION = 2  # Of the way that a PlainGame digests its objects.

JSON_BYTES = 64 << 10  # The header's fields, and the end's with the summary.
JSON_DEPTH = 16
SETUP_BYTES = 15 << 20
COMMAND_BYTES = 1024
TICK_EDITS = 256
TICK_EDIT_BYTES = 1 << 20

# A frame is unpacked whole, so these bound the memory of a seek.
FRAME_TICKS = 3600
FRAME_BYTES = 16 << 20  # Also the largest zstd window.
FRAME_RECORDS = 20_000

# A file's weight is its unpacked bytes, plus a charge for each piece that takes time to read.
FILE_WEIGHT = 96 << 20
FRAME_WEIGHT = 2048
RECORD_WEIGHT = 384
ZSTD_BLOCK_WEIGHT = 64


def most_ticks(tick_rate: int) -> int:
    return HOURS * 3600 * tick_rate


def require(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise UnsupportedError(f"past the limit of {limit:,} {what}")
