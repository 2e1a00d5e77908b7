"""Plays unpacked flights and prints their digests, as JSON. It runs inside each leg.

It imports only the rules and the standard library, so that any Python can run it.
"""

import hashlib
import json
import locale
import math
import platform
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import sim
from sim.edits import apply_edit
from sim.queries import digests_of
from sim.setup.reader import read_setup
from sim.units import TICK_RATE
from sim.world import start


def digests_by_second(flight: dict[str, Any]) -> Iterator[list[str]]:
    """The digests at the start of each second, and then those of the final state."""
    world = start(read_setup(json.loads(flight["setup"]), flight["seed"], flight["ruleset"]))
    for tick, (commands, edits) in enumerate(flight["ticks"]):
        if tick % TICK_RATE == 0:
            yield [digest.hex() for digest in digests_of(world)]
        for edit in edits:
            apply_edit(world, json.loads(edit))
        world.step(commands)
    yield [digest.hex() for digest in digests_of(world)]


def source_hash(rules: Path) -> str:
    """A compiled copy keeps its source beside it, which shows when it is out of date."""
    files = sorted(rules.rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def facts() -> dict[str, str]:
    """What this leg really is. `libm` tells apart C libraries whose functions round differently."""
    samples = [(math.sin(n / 7), math.exp(n / 9e3), (n / 7) ** 0.3) for n in range(20_000)]
    return {
        "engine": sim.ENGINE,
        "source": source_hash(Path(sim.__file__).parent),
        "python": "{}.{}".format(*sys.version_info),
        "machine": platform.machine(),
        "locale": locale.setlocale(locale.LC_CTYPE),
        "hash": f"{hash('a22') & 0xFFFF:04x}",
        "libm": hashlib.sha256(repr(samples).encode()).hexdigest()[:4],
    }


if __name__ == "__main__":
    locale.setlocale(locale.LC_ALL, "")
    flights = json.loads(Path(__file__).with_name("flights.json").read_bytes())
    played = [list(digests_by_second(flight)) for flight in flights]
    print(json.dumps({"facts": facts(), "digests": played}))
