from a22.options import Json, MissionName
from a22.output import ExitCode, complain, say, say_json, warn
from flight.files.tomlfile import FaultyFileError, read_toml
from flight.missions.mission import mission_path
from flight.session.preflight import check_mission
from replay import ReplayError


def run(mission: MissionName, as_json: Json = False) -> ExitCode:
    """Check a mission and its script, and report every fault with its line.

    It also tries the start of `a22 record`, and of `a22 host` with every number of seats,
    and warns of those that would refuse. It is a fault only if all would.

    Example: a22 check raid.toml
    """
    try:
        checked = check_mission(read_toml(mission_path(mission)))
    except ReplayError as error:
        faults = error.messages if isinstance(error, FaultyFileError) else [str(error)]
        if as_json:
            say_json({"file": mission, "ok": False, "faults": faults})
        for fault in faults:
            complain(fault)
        return ExitCode.REFUSED
    for warning in checked.warnings:
        warn(warning)
    outline = checked.mission.outline
    counts = {
        "seats": len(outline.seats),
        "things": len(outline.placements),
        "objectives": len(outline.objectives),
        "rules": len(outline.script.rules),
    }
    if as_json:
        say_json({"file": mission, "ok": True, "faults": [], "title": outline.title, **counts})
    else:
        figures = ", ".join(f"{what}: {count}" for what, count in counts.items())
        say(f"{mission}: no faults in {outline.title!r} ({figures})")
    return ExitCode.FINE
