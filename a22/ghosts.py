"""What `a22 play --ghost` races: a file, or the best flight of a mission."""

import json
from pathlib import Path

from a22.output import note, warn
from flight.files.folders import recordings_folder
from flight.missions.difficulty import difficulty_of
from flight.missions.mission import Mission, load_mission
from flight.scores.courses import check_course, course_of
from flight.scores.ranking import Ranking
from flight.scores.tables import Category, Entry
from replay import ReplayError, open_recording
from sim.setup.table import plain
from sim.units import RULESET
from viewer.screens.race import Race
from viewer.settings import SettingsFile, settings_path

BEST = "best"


def race_against_best(
    mission: Mission, seed: int | None, difficulty: str | None, jet: str | None
) -> Race:
    """The player's usual difficulty goes before the others, and marked flights go last."""
    usual = SettingsFile(settings_path()).load(lambda fault: None).difficulty  # The window warns.

    def merit(entry: Entry) -> tuple[object, ...]:
        card = entry.card
        plain_flight = set(card.marks) <= {"custom"}
        return plain_flight, card.ruleset, card.difficulty == usual, card.score, -card.end_tick

    def is_this_mission(entry: Entry) -> bool:
        """A mission file that is not installed is compared with each flight here."""
        card = entry.card
        if card.ruleset < RULESET:
            return card.verified
        if not card.intact:
            return False
        return card.course == course_of(json.loads(mission.at(card.difficulty).setup(card.seed)))

    entries = [
        entry
        for entry in Ranking.of_player(mission.name).finish().entries
        if seed in (None, entry.card.seed) and difficulty in (None, entry.card.difficulty)
    ]
    best = next(filter(is_this_mission, sorted(entries, key=merit, reverse=True)), None)
    if best is None:
        terms = f" on {difficulty}" * bool(difficulty) + f" with seed {seed}" * (seed is not None)
        folder = recordings_folder()
        raise ReplayError(f"no flight of {mission.name}{terms} in {folder} to race; fly one first")
    note(f"Racing {best.path}: {best.card.score} points ({Category.of(best.card).label()})")
    return Race(open_recording(best.path), jet)


def race_against_file(
    path: Path, mission: str | None, seed: int | None, difficulty: str | None, jet: str | None
) -> Race:
    """The file gives the mission, the seed and the difficulty. Any that are named must agree."""
    race = Race(open_recording(path), jet)
    header = race.ghost.recording.header
    for what, wanted, flown in (
        ("mission", mission and _name_of(mission, race.name), race.name),
        ("seed", seed, header.seed),
        ("difficulty", difficulty, difficulty_of(header.setup)),
    ):
        if wanted not in (None, flown):
            raise ReplayError(f"{path}: cannot be the ghost: its {what} is {flown}, not {wanted}")
    if check_course(header, race.name).mark == "changed":
        warn(f"{path}: its mission is a changed {race.name}, so this flight is ranked apart")
    return race


def _name_of(mission: str, flown: str) -> str:
    """The ghost's own mission may be named though there is no file for it."""
    return flown if plain(mission) == plain(flown) else load_mission(mission).name
