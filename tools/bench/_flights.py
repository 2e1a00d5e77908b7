"""Recordings for the benchmarks to work on."""

from pathlib import Path

from flight.missions.mission import load_mission
from flight.session.headless import fly_headless
from flight.session.live import Flight


def fly(mission: str, seed: int, ticks: int, path: Path) -> Path:
    """The autopilot flies until the mission ends or the ticks are up."""
    with Flight(load_mission(mission), seed, path) as flight:
        fly_headless(flight, ticks)
    return path
