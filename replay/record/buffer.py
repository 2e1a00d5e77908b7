"""A recording that grows, tick by tick, and always stays within what a reader accepts."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from datetime import UTC, datetime
from numbers import Integral
from operator import index
from pathlib import Path

from replay import limits
from replay.errors import ReplayError
from replay.format.header import (
    End,
    Header,
    Parent,
    decode_end,
    decode_header,
    encode_end,
    encode_header,
)
from replay.format.spans import Commands, Edits, PackedSpan, Span
from replay.format.writer import WrittenFrame
from replay.game import Game, require_instance
from replay.games.plain import newest_digest_version
from replay.recording import Recording

# A span keeps room for one more tick, and a file for its header, last span and live frames.
_MAX_SPAN_WEIGHT = 2 << 20
_MAX_BUFFER_WEIGHT = limits.MAX_FILE_WEIGHT - 2 * limits.MAX_FRAME_BYTES

_COMMAND_BITS = 8 * limits.MAX_COMMAND_BYTES


def new_header(
    game: Game,
    setup: bytes,
    seed: int,
    seats: int,
    title: str,
    parent: Parent | None = None,
    attachment: bytes = b"",
) -> Header:
    """A header for a flight that starts now, read back so that play uses what is recorded."""
    require_instance(game)
    header = Header(
        game=game.name,
        ruleset=_as_int(game.ruleset),
        tick_rate=_as_int(game.tick_rate),
        subsystems=game.subsystems,
        seed=_as_int(seed),
        seats=_as_int(seats),
        date=datetime.now(UTC),
        title=title,
        id=os.urandom(8).hex(),
        setup=setup,
        parent=parent,
        digest_version=newest_digest_version(game),
        attachment=attachment,
    )
    try:
        return decode_header(encode_header(header))
    except (ReplayError, TypeError, ValueError) as error:
        raise ReplayError(f"cannot record: {error}") from None


def _as_int(number: int) -> int:
    """JSON cannot hold numpy's integers. Other values are left for the header to refuse."""
    return int(number) if isinstance(number, Integral) else number


class RecordingBuffer(Recording):
    """One thread appends. Another may read spans meanwhile, since none is ever removed."""

    def __init__(self, header: Header, path: Path | None) -> None:
        super().__init__(header, path)
        self._open = Span(0, [], {}, [])
        self._spans.append(self._open)
        self._last_commands: Commands = ()
        self._span_weight = 0
        self._weight = len(header.setup) + len(header.attachment)

    def limit_reached(self) -> str | None:
        """The limit that leaves no room for another tick, if any."""
        if self._open.stop >= limits.max_ticks(self.header.tick_rate):
            return f"{limits.MAX_HOURS} hours"
        if self._weight > _MAX_BUFFER_WEIGHT:
            return f"{_MAX_BUFFER_WEIGHT >> 20} MB of commands and edits"
        return None

    def as_recorded(self, commands: Sequence[int]) -> Commands:
        """Commands exactly as a reader will return them. A float raises, and is never rounded."""
        if type(commands) not in (list, tuple) and isinstance(commands, Mapping | AbstractSet):
            raise TypeError(f"commands go in a list, by seat, not in a {type(commands).__name__}")
        try:
            recorded = tuple(map(index, commands))
        except TypeError as error:
            raise TypeError(
                f"{error}; step takes a list with one integer for each seat, "
                "and replay.pack makes one of keys, floats or an array"
            ) from None
        if len(recorded) != self.header.seats:
            raise ValueError(f"{len(recorded)} commands for {self.header.seats} seats")
        if recorded == self._last_commands:
            return self._last_commands
        limits.require(max(map(int.bit_length, recorded)), _COMMAND_BITS, "bits in a command")
        return recorded

    def append(self, commands: Commands, edits: Edits | None, check: bytes | None) -> None:
        span = self._open
        if edits:
            span.edits[span.stop] = edits
            self._span_weight += sum(len(edit) + limits.RECORD_WEIGHT for edit in edits)
        if check is not None:
            span.checks.append(check)
        if commands != self._last_commands:
            # A change costs two bytes in each lane of the wider command, old or new.
            widest = max(map(int.bit_length, commands + self._last_commands))
            self._span_weight += len(commands) * (widest // 4 + 4)
            self._last_commands = commands
        span.commands.append(commands)  # Last, because this is what makes the tick visible.
        if len(span.commands) == limits.MAX_FRAME_TICKS or self._span_weight > _MAX_SPAN_WEIGHT:
            self._seal()

    def finish(self, end: End) -> None:
        if self._open.commands:
            self._seal()
        self.end = end

    def sealed(self, start: int) -> list[PackedSpan]:
        """The spans that will grow no more, from a tick on."""
        return [s for s in self._spans[:] if isinstance(s, PackedSpan) and s.first >= start]

    def since(self, start: int) -> Iterator[PackedSpan]:
        """Every tick from `start` on, in spans that each fit a frame."""
        for span in self._spans[:]:
            stop = span.stop
            if stop <= start:
                continue
            if isinstance(span, PackedSpan) and span.first == start:
                yield span
            else:
                whole = span if isinstance(span, Span) else span.unpack(self.header)
                yield whole.part(start, stop, self.header.tick_rate).pack()
            start = stop

    def repacked(self, span: PackedSpan) -> PackedSpan:
        """A span as the tightly packed file holds it. A subclass may know a smaller form."""
        return span

    def _seal(self) -> None:
        span = self._open  # After Ctrl-C it may hold the edits or check of an unfinished tick.
        packed = span.part(span.first, span.stop, self.header.tick_rate).pack()
        self._open = Span(packed.stop, [], {}, [])
        self._spans[-1:] = [packed, self._open]
        self._weight += packed.weight()
        self._span_weight = 0


def copy_ticks(
    source: Recording, buffer: RecordingBuffer, stop: int, check_at: Callable[[int], bytes]
) -> None:
    tick_rate = buffer.header.tick_rate
    for tick, commands, edits in source.inputs(0, stop):
        buffer.append(commands, edits, None if tick % tick_rate else check_at(tick))


def with_summary(end: End, game: Game, header: Header) -> End:
    """Read back, so that a summary which a reader would refuse raises here instead."""
    return decode_end(encode_end(end._replace(summary=game.summary())), header)


class Packer:
    """The buffer as a tightly packed file. Each sealed span is compressed only once."""

    def __init__(self, buffer: RecordingBuffer) -> None:
        self._buffer = buffer
        self._frames = [WrittenFrame.header(buffer.header)]

    def catch_up(self) -> None:
        for span in map(self._buffer.repacked, self._buffer.sealed(self._frames[-1].ticks)):
            self._frames.append(self._frames[-1].followed_by_span(span))

    def whole(self) -> bytes:
        data, last = self.so_far()
        return data + last.followed_by_end(self._buffer.end).frame if self._buffer.end else data

    def so_far(self) -> tuple[bytes, WrittenFrame]:
        """The bytes of the file without its end record, and the last frame of those."""
        self.catch_up()
        frames = self._frames[:]
        for span in map(self._buffer.repacked, self._buffer.since(frames[-1].ticks)):
            frames.append(frames[-1].followed_by_span(span))
        return b"".join(written.frame for written in frames), frames[-1]
