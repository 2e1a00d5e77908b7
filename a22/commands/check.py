from pathlib import Path

from a22.options import Json, MissionName
from a22.output import ExitCode, complain, say, say_json, warn
from flight.files.tomlfile import FaultyFileError
from flight.missions.mission import mission_file
from flight.session.preflight import check_mission
from replay import ReplayError
from sim.units import TICK_RATE


def run(mission: MissionName, as_json: Json = False) -> ExitCode:
    """Check a mission and its script, or a film, and report every fault with its line.

    For a mission it also tries the start of `a22 record`, and of `a22 host` with every number of
    seats, and warns of those that would refuse. It is a fault only if all would. It also warns of
    a mission that cannot be won, a vehicle in the sea and a ship aground.
    For NAME.film.toml it replays every clip and reads the music.

    Example: a22 check raid.toml
    """
    try:
        check = _check_film if mission.lower().endswith(".film.toml") else _check_mission
        title, counts = check(mission)
    except ReplayError as error:
        faults = error.messages if isinstance(error, FaultyFileError) else [str(error)]
        if as_json:
            say_json({"file": mission, "ok": False, "faults": faults})
        for fault in faults:
            complain(fault)
        return ExitCode.REFUSED
    if as_json:
        say_json({"file": mission, "ok": True, "faults": [], "title": title, **counts})
    else:
        figures = ", ".join(f"{what}: {count}" for what, count in counts.items())
        say(f"{mission}: no faults in {title!r} ({figures})")
    return ExitCode.FINE


def _check_mission(name: str) -> tuple[str, dict[str, float]]:
    file = mission_file(name)
    if "clips" in file.data and "seat" not in file.data:
        raise ReplayError(f"{name}: a film's name must end in .film.toml")
    checked = check_mission(file)
    for warning in checked.warnings:
        warn(warning)
    outline = checked.mission.outline
    return outline.title, {
        "seats": len(outline.seats),
        "things": len(outline.placements),
        "objectives": len(outline.objectives),
        "rules": len(outline.script.rules),
    }


def _check_film(name: str) -> tuple[str, dict[str, float]]:
    from viewer.film.film_check import checked_film  # Checking a mission needs no pygame.
    from viewer.film.film_reader import film_name

    film = checked_film(Path(name), warn)
    return film.title or film_name(Path(name)), {
        "clips": len(film.clips),
        "recordings": len({clip.recording for clip in film.clips}),
        "seconds": round(sum(clip.length for clip in film.clips) / TICK_RATE, 3),
    }
