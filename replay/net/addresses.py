"""Where a host is, and the code that lets a guest in."""

import re
import secrets
from ipaddress import ip_address
from typing import NamedTuple

from replay.errors import ReplayError
from replay.net import limits

PORT = 22022
LOOPBACK = "127.0.0.1"

_ADDRESS = re.compile(
    r"(?:\[(?P<six>[\w:.%]+)\]|(?P<name>[\w.-]+))(?::(?P<port>\d{1,5}))?|(?P<bare>[\w.%]*:[\w.%]*:[\w:.%]*)",
    re.ASCII,
)
_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # Letters that look alike are left out.
_CODE_LENGTH = 8


class Address(NamedTuple):
    host: str = LOOPBACK
    port: int = PORT

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(text: str) -> Address:
    """From `name`, `192.0.2.7:22022`, `::1` or `[::1]:22022`."""
    if match := _ADDRESS.fullmatch(text.strip()):
        port = int(match["port"] or PORT)
        if 0 < port < 1 << 16:
            return Address(match["six"] or match["name"] or match["bare"], port)
    raise ReplayError(f"{text!r} is not an address; write HOST or HOST:PORT")


def normalise_code(code: str) -> str:
    """Letter case and surrounding spaces do not matter in a join code."""
    code = code.strip().casefold()
    if len(code) > limits.CODE_CHARS or not code.isprintable():
        raise ReplayError(f"a join code has at most {limits.CODE_CHARS} printable characters")
    return code


def code_for(bound_ip: str, chosen: str) -> str:
    """The host's join code. One is generated unless the host listens on loopback only."""
    if (code := normalise_code(chosen)) or ip_address(bound_ip).is_loopback:
        return code
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
