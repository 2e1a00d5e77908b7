"""Tab completion beyond commands and flags. With no suggestions, the shell offers files."""

import os
from glob import escape, iglob


def words_typed() -> list[str]:
    """The finished words after `a22`, if it is a shell that asks for completions."""
    if "_A22_COMPLETE" not in os.environ:
        return []
    if "COMP_CWORD" in os.environ:  # Bash gives the whole line, and the others what is before Tab.
        return os.environ["COMP_WORDS"].split()[1 : int(os.environ["COMP_CWORD"])]
    return f"{os.environ.get('_TYPER_COMPLETE_ARGS', '')}_".split()[1:-1]


def missions(incomplete: str) -> list[str]:
    from flight.missions.mission import mission_names  # Slow to import.

    names = [name for name in mission_names() if name.startswith(incomplete)]
    return names and names + sorted(iglob(f"{escape(incomplete)}*.toml"))  # noqa: PTH207
