"""Turns a header, spans and an end into linked frames."""

from typing import NamedTuple, Self

from replay.format.frames import link_after, pack_frame
from replay.format.header import End, Header, encode_end, encode_header
from replay.format.records import Tag, number, record
from replay.format.spans import PackedSpan


class Written(NamedTuple):
    """A frame, and what it takes to write the next. Dropping one that failed to save is safe."""

    frame: bytes
    link: bytes
    ticks: int

    @classmethod
    def header(cls, header: Header) -> Self:
        content = encode_header(header)
        return cls(pack_frame([content]), link_after(b"", content), 0)

    def then_span(self, span: PackedSpan) -> "Written":
        return self._then(span.stop, [column for record in span.records() for column in record])

    def then_end(self, end: End) -> "Written":
        return self._then(self.ticks, record(Tag.END, encode_end(end)))

    def _then(self, stop: int, records: list[bytes]) -> "Written":
        body = [number(self.ticks), number(stop - self.ticks), *records]
        link = link_after(self.link, b"".join(body))
        return Written(pack_frame([link, *body]), link, stop)
