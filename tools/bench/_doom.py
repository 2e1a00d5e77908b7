"""Times dsda-doom, for comparison, on the longest demo of Freedoom."""

import os
import resource
import shutil
import struct
import subprocess
import sys
from pathlib import Path

TIC_RATE = 35

_PROGRAM = shutil.which("dsda-doom", path=f"{os.environ.get('PATH', '')}:/usr/games")
_WAD = Path("/usr/share/games/doom/freedoom2.wad")
_HEADER_BYTES, _TIC_BYTES, _END = 13, 4, b"\x80"


def is_installed() -> bool:
    """Says what to install if it is not."""
    if not (found := _PROGRAM is not None and _WAD.exists()):
        print("To compare with the peer: apt install dsda-doom freedoom ffmpeg", file=sys.stderr)
    return found


def replay_speed(folder: Path) -> float:
    """As a multiple of real time. The start-up, timed on one tic, is subtracted."""
    tics = (len(_demo()) - _HEADER_BYTES) // _TIC_BYTES
    whole_s, start_s = (play(folder, length, "-nodraw", "-nosound") for length in (tics, 1))
    return tics / TIC_RATE / (whole_s - start_s)


def play(folder: Path, tics: int, *options: str) -> float:
    """Plays the start of the demo as fast as it can, and returns the CPU seconds that took."""
    (folder / "demo.lmp").write_bytes(_demo()[: _HEADER_BYTES + tics * _TIC_BYTES] + _END)
    quiet = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "HOME": str(folder)}
    command = [str(_PROGRAM), "-iwad", str(_WAD), "-timedemo", "demo.lmp", *options]
    before_s = _children_cpu_s()
    result = subprocess.run(command, cwd=folder, env=os.environ | quiet, capture_output=True)
    if f"Timed {tics} gametics".encode() not in result.stdout + result.stderr:
        sys.exit(f"dsda-doom did not play its demo: {result.stderr.decode()}")
    return _children_cpu_s() - before_s


def _demo() -> bytes:
    with _WAD.open("rb") as wad:
        count, start = struct.unpack("<4xii", wad.read(12))
        wad.seek(start)
        entries = struct.iter_unpack("<ii8s", wad.read(16 * count))
        at, size = next((at, size) for at, size, name in entries if name == b"DEMO2\0\0\0")
        wad.seek(at)
        return wad.read(size)


def _children_cpu_s() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime
