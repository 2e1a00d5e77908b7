"""Turns a header, spans and an end into chained frames."""

from typing import NamedTuple, Self

from replay.format.frames import chain_hash_after, pack_frame
from replay.format.header import End, Header, encode_end, encode_header
from replay.format.records import Tag, number, record
from replay.format.spans import PackedSpan


class WrittenFrame(NamedTuple):
    """A frame, and the state needed to write the next. It is safe to drop an unsaved one."""

    frame: bytes
    chain_hash: bytes
    ticks: int

    @classmethod
    def header(cls, header: Header) -> Self:
        content = encode_header(header)
        return cls(pack_frame([content]), chain_hash_after(b"", content), 0)

    def followed_by_span(self, span: PackedSpan) -> "WrittenFrame":
        return self._next_frame(
            span.stop, [column for record in span.records() for column in record]
        )

    def followed_by_end(self, end: End) -> "WrittenFrame":
        return self._next_frame(self.ticks, record(Tag.END, encode_end(end)))

    def _next_frame(self, stop: int, records: list[bytes]) -> "WrittenFrame":
        body = [number(self.ticks), number(stop - self.ticks), *records]
        chain_hash = chain_hash_after(self.chain_hash, b"".join(body))
        return WrittenFrame(pack_frame([chain_hash, *body]), chain_hash, stop)
