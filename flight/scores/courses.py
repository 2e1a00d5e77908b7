"""Whether a recording's setup is the one that its mission, seed and difficulty make.

A course is a setup without what a pilot may choose, and without what no rule reads.
"""

import json
from collections.abc import Mapping
from hashlib import sha256
from typing import Any, NamedTuple

from flight.files.folders import own_missions
from flight.files.tomlfile import read_toml
from flight.game import encode
from flight.missions.difficulty import difficulty_of
from flight.missions.medals import thresholds_in
from flight.missions.mission import Mission, builtin_mission, mission_from
from replay import Header, ReplayError

_UNREAD_KEYS = "briefing", "debriefing", "medals"
_PILOTS_CHOICES = "model", "loadout"  # The rules check that the jet is playable and can carry it.
_LOBBYS_KEYS = "seat", "sandbox"


class CourseCheck(NamedTuple):
    """`mark` is None for a mission as it is installed here, else "changed" or "custom"."""

    course: str
    mark: str | None
    thresholds: tuple[int, ...]


def check_course(header: Header, name: str) -> CourseCheck:
    """The header's setup must be one that the rules have accepted, and `name` its name."""
    flown = json.loads(header.setup)
    course = course_of(flown)
    try:
        mission = _installed(name, header.ruleset)
        if mission is None:
            return CourseCheck(course, "custom", thresholds_in(flown))
        installed = json.loads(mission.at(difficulty_of(header.setup)).setup(header.seed))
    except ReplayError:  # The player's own mission has a fault.
        return CourseCheck(course, "custom", thresholds_in(flown))
    ignored = _LOBBYS_KEYS if header.seats > 1 else ()
    same = course_of(_without(installed, ignored)) == course_of(_without(flown, ignored))
    same &= mission.fixed_seed in (None, header.seed)
    return CourseCheck(course, None if same else "changed", thresholds_in(installed))


def course_of(setup: Mapping[str, Any]) -> str:
    """A hash. The catalogue's order counts, because it numbers the models."""
    course = {key: setup[key] for key in sorted(setup) if key not in _UNREAD_KEYS}
    if isinstance(seats := setup.get("seat"), list):
        course["seat"] = [_without(seat, _PILOTS_CHOICES) for seat in seats]
    return sha256(encode(course)).hexdigest()[:32]


def _installed(name: str, ruleset: int) -> Mission | None:
    """The built-in mission with that name, or else the player's own."""
    own = (mission_from(read_toml(path), ruleset) for path in own_missions() if path.stem == name)
    return builtin_mission(name, ruleset) or next(own, None)


def _without(table: Mapping[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if key not in keys}
