"""What cannot be replayed gets a warning: the network, other programs and other windows.

A replay reaches neither the network nor another program.
"""

from __future__ import annotations

import _thread
import builtins
import os
import socket
import sys
from functools import partial
from typing import Any

from .patching import Function, is_standard, place_of, replace, replace_method
from .session import Session

CONSEQUENCE = "so this recording may not replay"
# These run a program to learn about the machine, and change nothing.
_HARMLESS_CALLERS = ("sysfont.py", "platform.py", "uuid.py", os.path.join("ctypes", "util.py"))


def install(session: Session) -> None:
    def refuse(what: str) -> Function:
        def stand_in(real: Function, /, *args: Any, **kwargs: Any) -> Any:
            if not session.paused and not _is_harmless():
                session.warn(f"the game {what}{place_of()}, {CONSEQUENCE}")
                if not session.live:
                    raise PermissionError(f"the game {what}, which a replay does not allow")
            return real(*args, **kwargs)

        return stand_in

    def ask_input(real: Function, prompt: object = "") -> Any:
        if is_standard(sys._getframe(1).f_code.co_filename):  # The debugger's own prompt.
            return real(prompt)
        return session.ask("input", lambda: real(prompt))

    def skip(question: str) -> Function:
        def stand_in(real: Function, /, *args: Any, **kwargs: Any) -> Any:
            return session.ask(question, lambda: real(*args, **kwargs) if session.live else 0, 0)

        return stand_in

    def caution(what: str) -> Function:
        def stand_in(real: Function, /, *args: Any, **kwargs: Any) -> Any:
            if not session.paused:
                session.warn(f"the game {what}{place_of()}, {CONSEQUENCE}")
            return real(*args, **kwargs)

        return stand_in

    def patch_tkinter(tkinter: Any) -> None:
        replace_method(tkinter.Tk, "__init__", caution("opens a Tk window"))

    def patch_dialogs(module: Any) -> None:
        names = [name for name in vars(module) if name.startswith(("ask", "show"))]
        session.answer_for(module, "dialog", " ".join(names))

    def patch_subprocess(subprocess: Any) -> None:
        replace_method(subprocess.Popen, "_execute_child", refuse("runs another program"))

    def patch_multiprocessing(process: Any) -> None:
        replace_method(process.BaseProcess, "start", refuse("starts another process"))

    for name in ("connect", "connect_ex", "bind", "sendto"):
        replace_method(socket.socket, name, refuse("uses a network socket"))
    replace(socket, "getaddrinfo", refuse("uses a network socket"))
    for name in ("execv", "execve"):
        replace(os, name, refuse("replaces itself with another program"))
    replace(os, "system", skip("os.system"))
    replace(os, "startfile", skip("os.startfile"))
    replace(builtins, "input", ask_input)
    session.imports.after("webbrowser", lambda module: replace(module, "open", skip("browser")))
    replace(_thread, "start_new_thread", caution("starts a thread that cannot be joined"))
    for name in ("pygame.camera", "pygame.midi"):
        session.imports.after(name, partial(replace, name="init", stand_in=caution(f"uses {name}")))
    for name in ("messagebox", "simpledialog", "filedialog"):
        session.imports.after(f"tkinter.{name}", patch_dialogs)
    session.imports.after("tkinter", patch_tkinter)
    session.imports.after("subprocess", patch_subprocess)
    session.imports.after("multiprocessing.process", patch_multiprocessing)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=session.detach)


def _is_harmless() -> bool:
    frame: Any = sys._getframe()
    while frame:
        code = frame.f_code
        if code.co_name.endswith("socketpair") or code.co_filename.endswith(_HARMLESS_CALLERS):
            return True
        frame = frame.f_back if is_standard(code.co_filename) else None
    return False
