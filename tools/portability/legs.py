"""The legs: each is one way to run Python that could change a digest."""

import shutil
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

_HERE = Path(__file__).resolve().parent
_CACHE = _HERE / ".cache"  # install.sh fills it.


@dataclass(frozen=True)
class Leg:
    """`command` runs the script that is appended to it, and must find `expected` to be so.

    Each Path in the command or the environment is something that the leg needs.
    """

    name: str
    command: tuple[str | Path, ...]
    expected: Mapping[str, str]
    environment: Mapping[str, str | Path] = field(default_factory=dict)

    def lacks(self) -> str | None:
        if shutil.which(self.command[0]) is None:
            return str(self.command[0])
        needs = (*self.command, *self.environment.values())
        return next((str(it) for it in needs if isinstance(it, Path) and not it.exists()), None)


def all_legs() -> list[Leg]:
    """The slowest come first, so that the others run beside them."""
    arm64 = _CACHE / "arm64"
    # -P keeps the staged source off the path, which leaves the installed, compiled rules.
    compiled = (sys.executable, "-P")
    interpreted = (sys.executable, "-S")
    no_fma = {"GLIBC_TUNABLES": "glibc.cpu.hwcaps=-FMA,-AVX2,-FMA4"}
    return [
        Leg(
            "ARM64 under qemu",
            ("qemu-aarch64-static", "-L", arm64, arm64 / "usr/bin/python3", "-S"),
            {"machine": "aarch64"},
        ),
        Leg(
            "Pyodide",
            ("node", _HERE / "pyodide.mjs", _CACHE / "node_modules/pyodide"),
            {"machine": "wasm32"},
        ),
        *map(_python, ("3.11", "3.12", "3.13")),
        Leg("interpreted, no FMA", interpreted, {"engine": "interpreted"}, no_fma),
        _abroad("interpreted", interpreted, "tr_TR.UTF-8", hash_seed=1),
        Leg("compiled", compiled, {"engine": "compiled"}),
        Leg("compiled, no FMA", compiled, {"engine": "compiled"}, no_fma),
        _abroad("compiled", compiled, "de_DE.ISO-8859-1", hash_seed=2**32 - 1),
    ]


def _python(version: str) -> Leg:
    command = (_CACHE / f"python{version}", "-S")
    return Leg(f"Python {version}", command, {"engine": "interpreted", "python": version})


def _abroad(engine: str, command: tuple[str, ...], locale: str, hash_seed: int) -> Leg:
    return Leg(
        f"{engine}, {locale[:5]}, hash seed {hash_seed}",
        command,
        {"engine": engine, "locale": locale},
        {"LOCPATH": _CACHE / "locales", "LC_ALL": locale, "PYTHONHASHSEED": str(hash_seed)},
    )
