"""Answers as JSON. Decoding builds plain data and a few fixed kinds of error, and nothing else."""

from __future__ import annotations

from typing import Any

# pygame's own error is added when the game imports pygame.
ERRORS: dict[str, type[Exception]] = {
    kind.__name__: kind
    for kind in (
        OSError,
        EOFError,
        IndexError,
        KeyError,
        TypeError,
        ValueError,
        RuntimeError,
        FileNotFoundError,
    )
}

_PLAIN = frozenset({type(None), bool, int, float, str})


def encode(value: Any) -> Any:
    """A tuple becomes an array, and other containers a tagged object. The rest becomes null."""
    if type(value) in _PLAIN:
        return value
    if isinstance(value, tuple):
        return [encode(member) for member in value]
    if isinstance(value, list):
        return {"list": [encode(member) for member in value]}
    if isinstance(value, dict):
        return {"dict": {str(key): encode(member) for key, member in value.items()}}
    if isinstance(value, bytes):
        return {"bytes": value.decode("latin-1")}
    return value if isinstance(value, (int, float, str)) else None


def decode(data: Any) -> Any:
    if isinstance(data, list):
        return tuple([decode(member) for member in data])
    if not isinstance(data, dict):
        return data
    if "list" in data:
        return [decode(member) for member in data["list"]]
    if "dict" in data:
        return {key: decode(member) for key, member in data["dict"].items()}
    return data["bytes"].encode("latin-1")


def encode_error(error: Exception) -> dict[str, Any]:
    """An OSError gets its subclass back from its number, but pygame gives no number."""
    known = [name for name, kind in ERRORS.items() if isinstance(error, kind)]
    return {"error": [known[-1] if known else "RuntimeError", *encode(error.args)]}


def decode_error(data: dict[str, Any]) -> Exception:
    name, *arguments = decode(data["error"])
    return ERRORS.get(name, RuntimeError)(*arguments)
