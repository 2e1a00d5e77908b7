"""Films, as rows of the library."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from os.path import lexists
from pathlib import Path

from flight.files.folders import make_folder
from flight.files.library import Listing, modified_date
from replay import ReplayError
from sim.units import TICK_RATE
from viewer.film.film_reader import FILM_SUFFIX, load_film, real_path
from viewer.film.film_writer import save_film


def read_film_listing(path: Path) -> Listing:
    date = modified_date(path)
    try:
        film = load_film(path)
    except ReplayError as error:
        cause = str(error).splitlines()[0].replace(str(path), path.name)
        return Listing(path, date, outcome="unreadable", error=cause, suffix=FILM_SUFFIX)
    clips = f"{len(film.clips)} clip{'s' * (len(film.clips) != 1)}"
    return Listing(
        path,
        date,
        " · ".join(filter(None, (film.title, clips))),
        sum(clip.length for clip in film.clips) / TICK_RATE,
        "film",
        identity=repr([(it.recording, it.recording_id, it.start, it.end) for it in film.clips[:1]]),
        suffix=FILM_SUFFIX,
    )


def follow_rename(films: Iterable[Path], old: Path, new: Path) -> list[str]:
    """Points these films at a recording's new name. Returns why any could not be saved."""
    moved, faults = {real_path(old): real_path(new)}, []
    for path in films:
        try:
            film = load_film(path)
        except ReplayError:
            continue  # Its row says so already.
        clips = [
            replace(
                it,
                recording=moved.get(it.recording, it.recording),
                ghost=it.ghost and moved.get(it.ghost, it.ghost),
            )
            for it in film.clips
        ]
        try:
            save_film(path, replace(film, clips=tuple(clips)))
        except ReplayError as error:
            faults.append(str(error))
    return faults


def new_film_path(folder: Path) -> Path:
    """A free name. The folder is made if need be."""
    make_folder(folder)
    paths = (folder / f"film-{number}{FILM_SUFFIX}" for number in count(1))
    return next(path for path in paths if not lexists(path))
