"""Disks that misbehave."""

import errno
import os
from pathlib import Path


class Disk:
    """While full, a folder takes no new file, and three bytes of a write, as a real one may.

    The home and the temporary folder are `spare_folder`, which has room unless it is removed.
    """

    def __init__(self, folder, monkeypatch):
        self.full = False
        self.spare_folder = folder / "home"
        self.spare_folder.mkdir(exist_ok=True)
        write, open_path = os.write, Path.open

        def write_some(file, data):
            if self.full:
                write(file, data[:3])
                raise OSError(errno.ENOSPC, "No space left on device")
            return write(file, data)

        def open_if_room(path, mode="r", *args, **options):
            if self.full and "x" in mode and path.parent != self.spare_folder:
                raise OSError(errno.ENOSPC, "No space left on device")
            return open_path(path, mode, *args, **options)

        monkeypatch.setattr(os, "write", write_some)
        monkeypatch.setattr(Path, "open", open_if_room)
        monkeypatch.setattr("tempfile.gettempdir", lambda: str(self.spare_folder))
        for variable in ("HOME", "USERPROFILE"):
            monkeypatch.setenv(variable, str(self.spare_folder))


def hold_open(held, monkeypatch):
    """Nothing can replace the file, as on Windows while another program has it open."""
    replace = Path.replace

    def replace_unless_held(source, target):
        if Path(target) == held:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", replace_unless_held)


def forbid_hard_links(monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
