"""Whether a recording's setup is the one that its mission, seed and difficulty make.

A course is a setup without what a pilot may choose, and without what no rule reads.
"""

import json
from collections.abc import Mapping
from hashlib import sha256
from typing import Any, NamedTuple

from flight.files.folders import own_missions
from flight.game import encode
from flight.missions.catalogue import builtin_data
from flight.missions.difficulty import difficulty_of
from flight.missions.medals import thresholds_in
from flight.missions.mission import load_mission
from flight.missions.official import official_setup
from flight.terrain.maps import read_map_plan
from replay import Header, ReplayError
from sim.setup.reader import read_setup
from sim.setup.table import Table
from sim.units import RULESET

_UNREAD_KEYS = "briefing", "debriefing", "medals"
_PILOTS_CHOICES = "model", "loadout"  # The rules check that the jet is playable and can carry it.
_GROUND_KEYS = "heights", "scatter"


class CourseCheck(NamedTuple):
    """`mark` is None for a mission as it is installed here, else "changed" or "custom"."""

    course: str
    mark: str | None
    thresholds: tuple[int, ...]


def check_course(header: Header, name: str) -> CourseCheck:
    """The header's setup must be one that the rules have accepted, and `name` its name."""
    flown = json.loads(header.setup)
    course = course_of(flown)
    if header.ruleset < RULESET:
        return _check_retired(header, name, flown, course)
    installed = _installed_setup(name, header.seed, difficulty_of(header.setup))
    if installed is None:
        return CourseCheck(course, "custom", thresholds_in(flown))
    mark = None if course_of(installed) == course else "changed"
    return CourseCheck(course, mark, thresholds_in(installed))


def course_of(setup: Mapping[str, Any]) -> str:
    """A hash. The catalogue's order counts, because it numbers the models."""
    course = {key: setup[key] for key in sorted(setup) if key not in _UNREAD_KEYS}
    if isinstance(seats := setup.get("seat"), list):
        course["seat"] = [_without(seat, _PILOTS_CHOICES) for seat in seats]
    return sha256(encode(course)).hexdigest()[:32]


def _installed_setup(name: str, seed: int, difficulty: str) -> Any:
    """Of the built-in mission with that name, or else of the player's own, or else None."""
    if setup := official_setup(name, seed, difficulty):
        return json.loads(setup)
    for path in own_missions():
        if path.stem == name:
            try:
                return json.loads(load_mission(path).at(difficulty).setup(seed))
            except ReplayError:
                return None
    return None


def _check_retired(header: Header, name: str, flown: Mapping[str, Any], course: str) -> CourseCheck:
    """An earlier release's mission is known by a hash of all but its ground, and its terrain."""
    retired = builtin_data("retired").get(f"ruleset_{header.ruleset}", {}).get(name)
    if retired is None:
        return CourseCheck(course, "custom", thresholds_in(flown))
    same = course_of(_without(flown, _GROUND_KEYS)) == retired["hash"]
    if same:
        bare = read_setup(_without(flown, ("scatter",)), header.seed, header.ruleset)
        plan = read_map_plan(Table(retired["terrain"], (), []))
        ground = plan.setup_fields(header.seed, plan.climate, bare.catalogue, bare.placements)
        same = all(flown.get(key) == ground[key] for key in _GROUND_KEYS)
    return CourseCheck(course, None if same else "changed", thresholds_in(retired))


def _without(table: Mapping[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if key not in keys}
