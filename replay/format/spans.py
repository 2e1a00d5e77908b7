"""A run of ticks in its two shapes: a `Span` to play or append to, a `PackedSpan` to keep.

Packed, each byte of each seat's command is a lane that lists only its changes. Buttons and sticks
fall into different lanes and so get entropy tables of their own, whatever the game.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, compress
from operator import xor
from typing import NamedTuple

from replay import limits
from replay.errors import DamageError
from replay.format.header import Header
from replay.format.records import Tag, number, read_number, record, skip

Commands = tuple[int, ...]
Edits = tuple[bytes, ...]

_SIGN_LANE = 0  # Lane n above it is byte n - 1 of the command.
_MAX_GAP = 255


class Lane(NamedTuple):
    """For each change, the ticks that passed without one and the bits that flip."""

    seat: int
    number: int
    gaps: bytes
    flips: bytes


class Span(NamedTuple):
    """Commands for every tick from `first`, edits by tick, and the check bytes that fall inside."""

    first: int
    commands: list[Commands]
    edits: dict[int, Edits]
    checks: list[bytes]

    @property
    def stop(self) -> int:
        return self.first + len(self.commands)

    def part(self, start: int, stop: int, tick_rate: int) -> "Span":
        """A copy of some ticks. Another thread may be appending later ones."""
        earlier = checks_between(self.first, start, tick_rate)
        return Span(
            start,
            self.commands[start - self.first : stop - self.first],
            {tick: edits for tick, edits in self.edits.copy().items() if start <= tick < stop},
            self.checks[earlier : earlier + checks_between(start, stop, tick_rate)],
        )

    def pack(self) -> "PackedSpan":
        seats = enumerate(zip(*self.commands, strict=True))
        lanes = [lane for seat, commands in seats for lane in _lanes(seat, commands)]
        return PackedSpan(self.first, self.stop, lanes, self.edits, b"".join(self.checks))


class PackedSpan(NamedTuple):
    first: int
    stop: int
    lanes: list[Lane]
    edits: dict[int, Edits]
    checks: bytes

    def unpack(self, header: Header) -> Span:
        masks = [[0] * (self.stop - self.first) for _ in range(header.seats)]
        for lane in self.lanes:
            seat_masks, at = masks[lane.seat], -1
            unit = -1 if lane.number == _SIGN_LANE else 1 << 8 * (lane.number - 1)
            for gap, flip in zip(lane.gaps, lane.flips, strict=True):
                at += gap + 1
                seat_masks[at] ^= flip * unit
        commands = list(zip(*(accumulate(seat, xor) for seat in masks), strict=True))
        width = len(header.subsystems)
        count = checks_between(self.first, self.stop, header.tick_rate)
        checks = [self.checks[n * width : (n + 1) * width] for n in range(count)]
        return Span(self.first, commands, self.edits, checks)

    def records(self) -> list[list[bytes]]:
        records = [
            record(Tag.COMMANDS, number(lane.seat) + number(lane.number), lane.gaps, lane.flips)
            for lane in self.lanes
        ]
        for tick, edits in self.edits.items():
            records += (record(Tag.EDIT, number(tick - self.first) + edit) for edit in edits)
        return [*records, record(Tag.DIGESTS, self.checks)] if self.checks else records

    def weight(self) -> int:
        """An upper bound on the weight that a reader will count for this span's frame."""
        charge = limits.RECORD_WEIGHT + 2 * limits.ZSTD_BLOCK_WEIGHT
        return limits.FRAME_WEIGHT + sum(charge + sum(map(len, r)) for r in self.records())


def checks_between(start: int, stop: int, tick_rate: int) -> int:
    """How many ticks in a range begin a second."""
    return (stop - 1) // tick_rate - (start - 1) // tick_rate


def decode_span(
    first: int, stop: int, records: Iterable[tuple[int, bytes]], header: Header
) -> PackedSpan:
    """Check a frame's records so thoroughly that unpacking them later cannot fail."""
    lanes: dict[tuple[int, int], Lane] = {}
    edits: dict[int, list[bytes]] = {}
    checks = b""
    for tag, payload in records:
        if tag == Tag.COMMANDS:
            lane = _decode_lane(payload, stop - first, header.seats)
            if lanes.setdefault((lane.seat, lane.number), lane) is not lane:
                raise DamageError("a lane of commands comes twice")
        elif tag == Tag.EDIT:
            offset, at = read_number(payload, 0)
            if first + offset >= stop:
                raise DamageError("an edit lies outside its frame")
            edits.setdefault(first + offset, []).append(payload[at:])
        elif tag == Tag.DIGESTS and not checks:
            checks = payload
        else:
            skip(tag)
    if len(checks) != checks_between(first, stop, header.tick_rate) * len(header.subsystems):
        raise DamageError("a frame has the wrong number of digests")
    by_tick = {tick: checked_edits(edits[tick]) for tick in sorted(edits)}
    return PackedSpan(first, stop, list(lanes.values()), by_tick, checks)


def checked_edits(edits: Sequence[bytes]) -> Edits:
    limits.require(len(edits), limits.MAX_TICK_EDITS, "edits in a tick")
    limits.require(sum(map(len, edits)), limits.MAX_TICK_EDIT_BYTES, "bytes of edits in a tick")
    return tuple(edits)


def _decode_lane(payload: bytes, ticks: int, seats: int) -> Lane:
    seat, at = read_number(payload, 0)
    lane, at = read_number(payload, at)
    limits.require(lane, limits.MAX_COMMAND_BYTES, "bytes in a command")
    count, odd = divmod(len(payload) - at, 2)
    gaps, flips = payload[at : at + count], payload[at + count :]
    if odd or seat >= seats or count > ticks or count + sum(gaps) > ticks:
        raise DamageError("commands lie outside their frame")
    if lane == _SIGN_LANE and max(flips, default=0) > 1:
        raise DamageError("a command's sign is malformed")
    return Lane(seat, lane, gaps, flips)


def _lanes(seat: int, commands: Sequence[int]) -> Iterator[Lane]:
    masks = list(map(xor, commands, chain([0], commands)))
    changes: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for at, mask in compress(enumerate(masks), masks):
        if mask < 0:
            changes[_SIGN_LANE].append((at, 1))
            mask = ~mask
        for lane, flip in enumerate(mask.to_bytes((mask.bit_length() + 7) // 8, "little"), 1):
            if flip:
                changes[lane].append((at, flip))
    for lane in sorted(changes):
        gaps, flips, previous = bytearray(), bytearray(), -1
        for at, flip in changes[lane]:
            gap, previous = at - previous - 1, at
            while gap > _MAX_GAP:  # An empty change splits a gap that does not fit a byte.
                gaps.append(_MAX_GAP)
                flips.append(0)
                gap -= _MAX_GAP + 1
            gaps.append(gap)
            flips.append(flip)
        yield Lane(seat, lane, bytes(gaps), bytes(flips))
