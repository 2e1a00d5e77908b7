"""What a host and a guest are told when they run different releases."""

import re
from typing import NamedTuple

# The first release's hosts refuse in these words, which do not say what to do.
_FIRST_REFUSAL = re.compile(
    r"it runs another version \(protocol (\d{1,20}) and ruleset (\d{1,20}), "
    r"against (\d{1,20}) and (\d{1,20}) here\)"
)


class Version(NamedTuple):
    protocol: int
    ruleset: int


def refusal_for_guest(host: Version, guest: Version) -> str:
    return f"it runs {_difference(host, guest, 'the host')}"


def notice_for_host(host: Version, guest: Version) -> str:
    return f"a guest was refused: it runs {_difference(guest, host, 'the guest')}"


def reworded(refusal: str) -> str:
    """A host's refusal, in today's words."""
    if found := _FIRST_REFUSAL.fullmatch(refusal):
        numbers = [int(number) for number in found.groups()]
        return refusal_for_guest(Version(*numbers[:2]), Version(*numbers[2:]))
    return refusal


def _difference(there: Version, here: Version, other: str) -> str:
    if there.protocol == here.protocol:
        numbers = f"ruleset {there.ruleset}, against {here.ruleset} here"
    else:
        numbers = f"protocol {there.protocol}, against {here.protocol} here"
    if there > here:
        return f"a newer release ({numbers}); update this machine"
    return f"an older release ({numbers}); {other} must update"
