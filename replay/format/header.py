"""The header and the end record of a recording."""

import json
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple, TypeVar

from replay import limits
from replay.errors import DamageError, UnsupportedError
from replay.format.records import Tag, number, read_number, read_records, record, skip

FORMAT = 1
MAGIC = b"A22\n"

_DATE = "%Y-%m-%dT%H:%M:%SZ"
_T = TypeVar("_T")


class Parent(NamedTuple):
    """The recording that a branch left, and the first tick that is the branch's own."""

    id: str
    file: str
    tick: int


@dataclass(frozen=True, kw_only=True)
class Header:
    """All that a game needs to start. `id` is random, and tells one flight from any other.

    `attachment` is for whatever shows the game. The game itself never sees it.
    """

    game: str
    ruleset: int
    tick_rate: int
    subsystems: tuple[str, ...]
    seed: int
    seats: int
    date: datetime
    title: str
    id: str
    setup: bytes = field(repr=False)
    parent: Parent | None = None
    format: int = FORMAT
    digest_version: int = 1
    attachment: bytes = field(default=b"", repr=False)


class End(NamedTuple):
    """How a flight ended. There are no digests if the final state could not be hashed."""

    ticks: int
    digests: tuple[bytes, ...]
    summary: Mapping[str, Any]


def encode_header(header: Header) -> bytes:
    fields = asdict(header)
    del fields["setup"], fields["format"], fields["attachment"]
    if header.digest_version == 1:
        del fields["digest_version"]
    fields["date"] = header.date.strftime(_DATE)
    fields["parent"] = header.parent and header.parent._asdict()
    records = record(Tag.HEADER, _to_json(fields)) + record(Tag.SETUP, header.setup)
    if header.attachment:
        records += record(Tag.ATTACHMENT, header.attachment)
    return b"".join([MAGIC, number(header.format), *records])


def decode_header(content: bytes) -> Header:
    if not content.startswith(MAGIC):
        raise UnsupportedError("not a recording")
    version, at = read_number(content, len(MAGIC))
    if version > FORMAT:
        raise UnsupportedError(f"needs a newer version (format {version}; this reads {FORMAT})")
    payloads: dict[int, bytes] = {}
    for tag, payload in read_records(content, at):
        if tag in (Tag.HEADER, Tag.SETUP, Tag.ATTACHMENT) and tag not in payloads:
            payloads[tag] = payload
        else:
            skip(tag)
    attachment = payloads.pop(Tag.ATTACHMENT, b"")
    if version < 1 or len(payloads) < 2:
        raise DamageError("the header is incomplete")
    limits.require(len(payloads[Tag.SETUP]), limits.MAX_SETUP_BYTES, "bytes of setup")
    if attachment:
        size = len(attachment) + len(payloads[Tag.SETUP])
        limits.require(size, limits.MAX_SETUP_BYTES, "bytes of setup and attachment")
    fields = {"digest_version": 1, **_from_json(payloads[Tag.HEADER])}
    tick_rate = _whole_number(fields, "tick_rate", 1, limits.MAX_TICK_RATE)
    return Header(
        game=_field(fields, "game", str),
        ruleset=_whole_number(fields, "ruleset", 1, limits.MAX_RULESET),
        tick_rate=tick_rate,
        subsystems=_texts(fields, "subsystems"),
        seed=_whole_number(fields, "seed", 0, limits.MAX_SEED),
        seats=_whole_number(fields, "seats", 1, limits.MAX_SEATS),
        date=_date(fields),
        title=_field(fields, "title", str),
        id=_field(fields, "id", str),
        setup=payloads[Tag.SETUP],
        parent=_parent(fields, tick_rate),
        format=version,
        digest_version=_whole_number(fields, "digest_version", 1, limits.DIGEST_VERSION),
        attachment=attachment,
    )


def encode_end(end: End) -> bytes:
    digests = [digest.hex() for digest in end.digests]
    return _to_json({"ticks": end.ticks, "digests": digests, "summary": dict(end.summary)})


def decode_end(payload: bytes, header: Header) -> End:
    fields = _from_json(payload)
    try:
        digests = tuple(map(bytes.fromhex, _texts(fields, "digests")))
    except ValueError:
        raise DamageError("a final digest is not hexadecimal") from None
    if len(digests) not in (0, len(header.subsystems)):
        raise DamageError("the final digests do not match the subsystems")
    ticks = _whole_number(fields, "ticks", 0, limits.max_ticks(header.tick_rate))
    return End(ticks, digests, _field(fields, "summary", dict))


def _to_json(fields: Mapping[str, Any]) -> bytes:
    return json.dumps(fields, separators=(",", ":"), allow_nan=False).encode()


def _from_json(payload: bytes) -> dict[str, Any]:
    limits.require(len(payload), limits.MAX_JSON_BYTES, "bytes of JSON in a record")
    try:
        fields = json.loads(payload.decode())
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise DamageError("a record is not a JSON object")
    _check_json_value(fields, depth=1)
    return fields


def _check_json_value(value: object, depth: int) -> None:
    if isinstance(value, float) and not math.isfinite(value):
        raise UnsupportedError("holds a number that is not finite")
    if isinstance(value, dict | list):
        limits.require(depth, limits.MAX_JSON_DEPTH, "levels of JSON")
        for member in value.values() if isinstance(value, dict) else value:
            _check_json_value(member, depth + 1)


def _field(fields: Mapping[str, Any], key: str, kind: type[_T]) -> _T:
    value = fields.get(key)
    if type(value) is not kind:
        raise DamageError(f"{key} is missing or of the wrong type")
    return value


def _whole_number(fields: Mapping[str, Any], key: str, minimum: int, maximum: int) -> int:
    value = fields.get(key)
    if type(value) is not int or not minimum <= value <= maximum:
        raise UnsupportedError(f"{key} must be a whole number from {minimum} to {maximum:,}")
    return value


def _texts(fields: Mapping[str, Any], key: str) -> tuple[str, ...]:
    values = _field(fields, key, list)
    limits.require(len(values), limits.MAX_SUBSYSTEMS, key)
    if not all(isinstance(value, str) for value in values):
        raise DamageError(f"{key} must be text")
    return tuple(values)


def _date(fields: Mapping[str, Any]) -> datetime:
    text = _field(fields, "date", str)
    try:
        date = datetime.fromisoformat(text)
    except ValueError:
        date = datetime.min
    # The margin keeps a date convertible to any time zone, on any system.
    if date.tzinfo is not UTC or not 1970 <= date.year < 3000:
        raise DamageError("date is not a time in UTC")
    return date


def _parent(fields: Mapping[str, Any], tick_rate: int) -> Parent | None:
    if fields.get("parent") is None:
        return None
    parent = _field(fields, "parent", dict)
    tick = _whole_number(parent, "tick", 0, limits.max_ticks(tick_rate))
    return Parent(_field(parent, "id", str), _field(parent, "file", str), tick)
