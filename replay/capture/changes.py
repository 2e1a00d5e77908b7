"""What has changed since a capture, to explain why it no longer replays."""

from pathlib import Path

from replay.capture.hook.paths import fingerprint, locate
from replay.capture.log import CaptureLog
from replay.capture.program import Program

MAX_FILES_NAMED = 8


def changed_files(log: CaptureLog, root: Path, folder: Path) -> list[str]:
    changed = []
    for name, recorded in log.notes["uses"].items():
        now = fingerprint(locate(name, str(root), str(folder)))
        if now != recorded and name not in log.notes["save"]:
            changed.append(name if now else f"{name} (missing)")
    return changed


def likely_causes(log: CaptureLog, program: Program, root: Path, versions: str) -> list[str]:
    causes, title = [], log.recording.header.title
    if title.rpartition("/")[2] != program.title.rpartition("/")[2]:
        causes.append(f"it was captured from {title!r}")
    if changed := changed_files(log, root, program.folder_for(log)):
        more = len(changed) - MAX_FILES_NAMED
        names = ", ".join(changed[:MAX_FILES_NAMED]) + (f" and {more} more" if more > 0 else "")
        causes.append(f"changed since the capture: {names}")
    for recorded in log.notes["versions"]:
        if versions and recorded != versions:
            causes.append(f"captured with {recorded}, and this is {versions}")
    for library, driver in log.notes["driver"].items():
        which = f" ({driver})" if driver else ""
        causes.append(f"it draws with {library}, which matches only on the same driver{which}")
    causes += [f"at capture, {warning}" for warning in log.warnings]
    return causes or ["none of its files has changed, so it uses something that is not recorded"]
