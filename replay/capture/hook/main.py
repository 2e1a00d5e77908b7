"""Connects to the toolkit, installs the stand-ins, and runs the program as Python would."""

from __future__ import annotations

import faulthandler
import os
import runpy
import sys
import traceback
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType, TracebackType

from . import chance, debugger, hashing, outside, pygame_setup, stores, threads
from .channel import Channel
from .clock import GameClock, StandardTime
from .files import Files
from .folders import Folders
from .frames import Frames
from .patching import HOOK_FOLDER, is_standard
from .paths import Paths
from .session import Session, leave

CRASH_REPORT = "crash.txt"

_OUR_PACKAGES = "a22", "flight", "replay", "sim", "viewer"
_OUR_FOLDER = os.path.normpath(os.path.join(HOOK_FOLDER, "..", "..", ".."))


def main(preloaded: set[str]) -> None:
    channel = Channel(*map(_descriptor, sys.argv[1:]))
    config = (channel.receive() or leave())[0]
    program, is_module = config["program"], config["is_module"]
    sys.path.insert(0, os.getcwd() if is_module else os.path.dirname(os.path.realpath(program)))
    root = _module_folder(program) if is_module else sys.path[0]
    channel.send("started", root)
    if root is None:
        leave()
    sys.argv = [program, *config["arguments"]]
    report = os.open(os.path.join(config["scratch"], CRASH_REPORT), os.O_WRONLY | os.O_CREAT)
    faulthandler.enable(report, all_threads=False)

    session = Session(channel, config)
    sys.dont_write_bytecode |= session.protects_files
    frames, clock = Frames(session), GameClock(session)
    StandardTime(session, clock)
    chance.install(session)
    hashing.install(session)
    outside.install(session)
    threads.install(session)
    files = Files(session, Paths(root, session.scratch))
    Folders(session, files)
    stores.install(session, files)
    session.imports.after("pygame", partial(pygame_setup.install, session, clock, files, frames))
    _make_way_for_game(preloaded)
    sys.meta_path.insert(0, _GameFirst)
    try:
        frames.begin()
        _run(program, is_module)
    except BaseException as error:
        files.note_modules()
        _report(session, error)
        raise SystemExit(error.code if isinstance(error, SystemExit) else 1) from None
    files.note_modules()


class _GameFirst:
    """Wherever the game keeps a module named like one of ours, it wins over the installed one."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in _OUR_PACKAGES:
            return None
        own = [entry for entry in sys.path if not entry.endswith("-packages")]
        return PathFinder.find_spec(name, [each for each in own if each != _OUR_FOLDER])


def _descriptor(inherited: str) -> int:
    number = int(inherited)
    if sys.platform == "win32":
        import msvcrt

        number = msvcrt.open_osfhandle(number, os.O_BINARY)
    os.set_inheritable(number, False)
    return number


def _module_folder(name: str) -> str | None:
    """The folder of a module's own files, found without importing it. None if there is none."""
    from importlib.util import find_spec

    top, *inner = name.split(".")
    spec = PathFinder.find_spec(top) or find_spec(top)
    for part in inner:
        spec = spec and PathFinder.find_spec(part, list(spec.submodule_search_locations or ()))
    folders = list(spec.submodule_search_locations or ()) if spec else []
    if spec is None or (folders and not PathFinder.find_spec("__main__", folders)):
        return None
    if PathFinder.find_spec(top, [os.getcwd()]):
        return os.getcwd()
    return folders[0] if folders else os.path.dirname(spec.origin or "")


def _make_way_for_game(preloaded: set[str]) -> None:
    """Forget each module that the hook imported if the game has one of that name."""
    for name in set(sys.modules) - preloaded - set(sys.builtin_module_names):
        spec = PathFinder.find_spec(name.partition(".")[0], sys.path[:1])
        if spec and spec.origin:
            del sys.modules[name]


def _run(program: str, is_module: bool) -> None:
    module = sys.modules["__main__"] = ModuleType("__main__")
    vars(module)["__builtins__"] = sys.modules["builtins"]
    if is_module:
        runpy._run_module_as_main(program)  # type: ignore[attr-defined]
        return
    module.__file__ = program
    module.__loader__ = loader = SourceFileLoader("__main__", program)
    exec(compile(loader.get_data(program), program, "exec", dont_inherit=True), vars(module))


def _report(session: Session, error: BaseException) -> None:
    if isinstance(error, SystemExit):
        return
    trace = _without_hook(error.__traceback__)
    places = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(trace)
        if not is_standard(frame.f_code.co_filename)
    ]
    file, line = places[-1] if places else ("", 0)
    with session.pause():
        summary = traceback.format_exception_only(type(error), error)[-1].strip()
    interrupted = isinstance(error, KeyboardInterrupt)
    session.send("raised", "interrupted" if interrupted else "raised", summary, file, line)
    sys.excepthook(type(error), error.with_traceback(trace), trace)
    if session.config.get("debug"):
        debugger.post_mortem(session, trace)


def _without_hook(trace: TracebackType | None) -> TracebackType | None:
    """The traceback that the game would have had without us."""
    kept = []
    while trace:
        if not trace.tb_frame.f_code.co_filename.startswith(HOOK_FOLDER):
            kept.append(trace)
        trace = trace.tb_next
    for entry in reversed(kept):
        trace = TracebackType(trace, entry.tb_frame, entry.tb_lasti, entry.tb_lineno)
    return trace
