"""Options that several commands share, and what turns them into values."""

import re
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Annotated

import typer

from a22 import completion
from replay import Game, ReplayError
from replay.files import check_target
from replay.limits import MAX_SEED
from replay.loading import load_game

CAMERA_HELP = (
    "director, follow, overview or cut; in 3D also chase, cockpit, flyby, orbit or weapon."
    " The default is the cut if it has keys, else director."
)


def one_of(names: Collection[str], text: str) -> str:
    if text.lower() in names:
        return text.lower()
    raise typer.BadParameter(f"{text!r} is not one of {', '.join(names)}")


ViewName = Annotated[
    str,
    typer.Option(
        "--view",
        metavar="flat|3d",
        help="Side-on, or in 3D, which needs OpenGL.",
        parser=lambda text: one_of(("flat", "3d"), text),
    ),
]
_MISSION = typer.Argument(
    metavar="MISSION",
    help="A name from `a22 missions`, `daily`, a mission saved in the editor, or a TOML file.",
    autocompletion=completion.missions,
)
MissionName = Annotated[str, _MISSION]
OptionalMission = Annotated[str | None, _MISSION]
DifficultyName = Annotated[
    str | None,
    typer.Option(
        "--difficulty",
        metavar="easy|normal|hard",
        help="Normal unless given; `a22 play` takes the one last chosen in the menus.",
        parser=lambda text: one_of(("easy", "normal", "hard"), text),
    ),
]
RandomSeed = Annotated[
    int | None,
    typer.Option(
        "--seed",
        min=0,
        max=MAX_SEED,
        metavar="N",
        show_default="random",
        help="The seed of the map and of chance.",
    ),
]
JetName = Annotated[
    str | None, typer.Option("--jet", metavar="NAME", help="Fly another jet than the mission's.")
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Where to record the flight.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Force = Annotated[bool, typer.Option("--force", help="Overwrite a file that exists.")]
GameName = Annotated[
    str | None,
    typer.Option(
        "--game",
        metavar="GAME",
        help="If it is not Angels 22: a captured script or module, or MODULE:CLASS.",
    ),
]
PythonPath = Annotated[
    Path | None,
    typer.Option("--python", metavar="EXE", help="The Python of a captured game's environment."),
]

_TIME = re.compile(r"(?:(?:(\d{1,6}):)?(\d{1,6}):)?(\d{1,9}(?:\.\d*)?|\.\d+)", re.ASCII)


def parse_time(text: str) -> float:
    """Seconds from `90`, `90.5`, `1:30.5` or `1:01:30`."""
    if match := _TIME.fullmatch(str(text).strip()):
        hours, minutes, seconds = (float(part or 0) for part in match.groups())
        if not (match[2] and seconds >= 60) and not (match[1] and minutes >= 60):
            return hours * 3600 + minutes * 60 + seconds
    raise typer.BadParameter(f"{text!r} is not a time; write 90, 90.5 or 1:30.5")


def time_option(name: str, description: str) -> object:
    """For `at_s: Annotated[float | None, time_option("--at", "Where to start.")] = None`."""
    return typer.Option(name, parser=parse_time, metavar="TIME", help=description)


def game_class(name: str | None) -> Callable[[], Game]:
    """What makes the game that `--game` names, or Angels 22."""
    if name is not None:
        return load_game(name)
    from flight.game import Angels22  # Imported late, since some commands do not simulate.

    return Angels22


def check_output(path: Path, force: bool, *sources: Path) -> None:
    """Refuse an output before any work. Not even `--force` overwrites one of the sources."""
    check_target(path, overwrite=True)
    if not path.exists():
        return
    if any(source.exists() and path.samefile(source) for source in sources):
        raise ReplayError(f"{path}: is the input as well; choose another name")
    if not force:
        raise ReplayError(f"{path}: already exists; add --force to overwrite it")
