"""The setups that the game itself makes, which a flight must match to count for a score."""

from collections.abc import Sequence

from flight.missions.mission import builtin_mission


def official_setup(
    name: str,
    seed: int,
    difficulty: str,
    jet: str | None = None,
    loadout: Sequence[str | None] | None = None,
) -> bytes | None:
    """The same on every machine. None if no built-in mission has that name and takes that seed."""
    mission = builtin_mission(name)
    if mission is None or mission.fixed_seed not in (None, seed):
        return None
    return mission.at(difficulty).setup(seed, jet=jet, loadout=loadout)
