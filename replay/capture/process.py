"""Starts the game's process with the hook in it, and tells how that process ended."""

import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any

from xxhash import _xxhash  # type: ignore[attr-defined]

from replay.capture.hook.channel import Channel
from replay.capture.hook.patching import HOOK_FOLDER, is_standard
from replay.capture.log import CaptureEnding, Outcome
from replay.capture.program import Program
from replay.errors import ReplayError, reason

MAX_CAUSE_LENGTH = 500

_CRASH_SIGNALS = frozenset({"SIGSEGV", "SIGBUS", "SIGABRT", "SIGFPE", "SIGILL", "SIGTRAP"})
_WINDOWS_CONTROL_C, _WINDOWS_ERRORS = 0xC000013A, 0xC0000000
_CRASH_PLACE = re.compile(r'File "(.*)", line (\d+)')


class GameProcess:
    """`root` is the folder of the program's own files, and `scratch` one that goes at the close.

    A `quiet` process has no terminal, so Ctrl-C is not its business.
    """

    def __init__(
        self, program: Program, config: Mapping[str, Any], folder: Path, hash_seed: int, quiet: bool
    ) -> None:
        script, python = program.script, program.executable()
        self._scratch = tempfile.TemporaryDirectory(prefix="a22-", ignore_cleanup_errors=True)
        self.scratch = Path(self._scratch.name)
        self._raised: CaptureEnding | None = None
        environment = {**os.environ, "PYTHONHASHSEED": str(hash_seed)}
        if driver := config.get("video_driver"):
            environment |= {"SDL_VIDEODRIVER": driver, "SDL_AUDIODRIVER": "dummy"}
            environment |= {"PYOPENGL_PLATFORM": "egl"} if driver == "offscreen" else {}
        with (self.scratch / "errors.txt").open("wb") as errors:
            self.channel, self._process = _start(python, folder, environment, errors, quiet)
        try:
            name = os.fspath(script or program.name)
            details = {"program": name, "is_module": not script, "scratch": str(self.scratch)}
            self.root = self._greet(
                program, {**config, **details, "hash_library": _xxhash.__file__}
            )
        except BaseException:
            self.close()
            raise

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    def terminate(self) -> None:
        self._process.terminate()

    def kill(self) -> None:
        self._process.kill()

    def note_raised(self, outcome: Outcome, cause: str, file: str, line: int) -> None:
        self._raised = CaptureEnding(outcome, cause[:MAX_CAUSE_LENGTH], self._short(file), line)

    def ending(self) -> CaptureEnding:
        """Waits for the process to end."""
        code = self._process.wait()
        if self._raised:
            return self._raised
        if code == _WINDOWS_CONTROL_C:
            return CaptureEnding("interrupted")
        if code >= _WINDOWS_ERRORS:
            return CaptureEnding("crashed", f"exception {code:#x}", *self._crash_place())
        if code >= 0 and (place := self._crash_place())[0] and code:  # `abort` on Windows.
            return CaptureEnding("crashed", f"exit code {code}", *place)
        if code >= 0:
            return CaptureEnding("quit", f"exit code {code}" if code else "")
        name = signal.Signals(-code).name if -code in [*signal.Signals] else f"signal {-code}"
        if name in _CRASH_SIGNALS:
            return CaptureEnding("crashed", name, *self._crash_place())
        return CaptureEnding("interrupted") if name == "SIGINT" else CaptureEnding("killed", name)

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self.channel.close()
        self._scratch.cleanup()

    def _greet(self, program: Program, config: Mapping[str, Any]) -> Path:
        try:
            self.channel.send(config)
            greeting = self.channel.receive()
        except OSError:
            greeting = None
        if greeting is None:
            said = (self.scratch / "errors.txt").read_text(errors="replace").strip().splitlines()
            cause = said[-1] if said else "it must be Python 3.8 or later"
            raise ReplayError(f"{program.executable()}: cannot run the game: {cause}")
        if greeting[1] is None:
            raise ReplayError(f"{program.name}: no such file, and no module of that name to run")
        return Path(greeting[1])

    def _crash_place(self) -> tuple[str, int]:
        report = (self.scratch / "crash.txt").read_text(errors="replace")
        for file, line in _CRASH_PLACE.findall(report):
            if not is_standard(file) and not re.search(r"\bctypes[/\\]", file):
                return self._short(file), int(line)
        return "", 0

    def _short(self, file: str) -> str:
        path = Path(file).resolve()
        inside = path.is_relative_to(self.root.resolve())
        return path.relative_to(self.root.resolve()).as_posix() if inside else Path(file).name


def _start(
    python: str, folder: Path, environment: dict[str, str], errors: IO[bytes], quiet: bool
) -> tuple[Channel, subprocess.Popen[bytes]]:
    (its_reading, writing), (reading, its_writing) = _pipe(), _pipe()
    channel, its_ends = Channel(reading, writing), [its_reading, its_writing]
    options: dict[str, Any]
    if sys.platform == "win32":
        import msvcrt

        inherited = [msvcrt.get_osfhandle(end) for end in its_ends]
        for handle in inherited:
            os.set_handle_inheritable(handle, True)
        options = {
            "startupinfo": subprocess.STARTUPINFO(lpAttributeList={"handle_list": inherited}),
            "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP if quiet else 0,
        }
    else:
        inherited = its_ends
        options = {"pass_fds": inherited, "start_new_session": quiet}
    if quiet:
        options |= {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": errors}
    command = [python, str(Path(HOOK_FOLDER, "boot.py")), *map(str, inherited)]
    try:
        return channel, subprocess.Popen(command, cwd=folder, env=environment, **options)
    except OSError as error:
        channel.close()
        raise ReplayError(f"{python}: cannot run the game: {reason(error)}") from None
    finally:
        for end in its_ends:
            os.close(end)


def _pipe() -> tuple[int, int]:
    if sys.platform != "win32":
        return os.pipe()
    import _winapi
    import msvcrt

    reading, writing = _winapi.CreatePipe(None, 1 << 16)  # The usual 4 KB would hold the game up.
    return msvcrt.open_osfhandle(reading, os.O_BINARY), msvcrt.open_osfhandle(writing, os.O_BINARY)
