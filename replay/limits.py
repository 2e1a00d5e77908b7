"""The limits of a recording. Together they cap what a hostile file can cost to open."""

from replay.errors import UnsupportedError

MAX_HOURS = 24
MAX_SEATS = 8
MAX_TICK_RATE = 1000
MAX_SUBSYSTEMS = 16
MAX_SEED = 2**64 - 1
MAX_RULESET = 2**31 - 1
DIGEST_VERSION = 2  # Of the way that a PlainGame digests its objects.

MAX_JSON_BYTES = 64 << 10  # The header's fields, and the end's with the summary.
MAX_JSON_DEPTH = 16
MAX_SETUP_BYTES = 15 << 20
MAX_COMMAND_BYTES = 1024
MAX_TICK_EDITS = 256
MAX_TICK_EDIT_BYTES = 1 << 20

# A frame is unpacked whole, so these bound the memory of a seek.
MAX_FRAME_TICKS = 3600
MAX_FRAME_BYTES = 16 << 20  # Also the largest zstd window.
MAX_FRAME_RECORDS = 20_000

# A file's weight is its unpacked bytes, plus a charge for each piece that takes time to read.
MAX_FILE_WEIGHT = 96 << 20
FRAME_WEIGHT = 2048
RECORD_WEIGHT = 384
ZSTD_BLOCK_WEIGHT = 64


def max_ticks(tick_rate: int) -> int:
    return MAX_HOURS * 3600 * tick_rate


def require(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise UnsupportedError(f"past the limit of {limit:,} {what}")
