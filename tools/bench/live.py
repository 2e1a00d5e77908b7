"""Shares of the work in a live frame: one tick, recorded, and drawn at 1280×720 with its HUD."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from pygame import Surface

from flight.game import Angels22
from flight.missions.mission import load_mission
from flight.session.live import Flight
from replay import Recorder, Recording, open_recording
from sim.units import TICK_RATE
from tools.bench._flights import fly
from tools.bench._table import Row, cpu_seconds, interpreted
from viewer.camera.follow import FollowCamera
from viewer.flat.renderer import Renderer
from viewer.hud import Hud

_SIZE = (1280, 720)
_TICKS = 100 * TICK_RATE
_JOINED_TICK = 30 * TICK_RATE
_PACED = 6 * TICK_RATE
_DRAWN_EVERY = 10
_REPEATS = 3


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        battle = open_recording(fly("battle", 1, _TICKS, folder / "battle.a22"))
        shares = [100 * _recording_s(battle, folder) / _frame_s(battle) for _ in range(_REPEATS)]
        yield Row("recording's share of a live frame in battle", shares, "%", at_most=1)
        strike = str(fly("first-strike", 1, _TICKS, folder / "strike.a22"))
        shares = [interpreted(__name__, strike) for _ in range(_REPEATS)]
        yield Row("interpreted rules' share of one in first-strike", shares, "%", at_most=10)


def _started(recording: Recording) -> Angels22:
    game, header = Angels22(), recording.header
    game.start(header.setup, header.seed, header.seats, header.ruleset)
    return game


def _rules_s(recording: Recording) -> float:
    game = _started(recording)
    commands = [commands for _, commands, _ in recording.inputs(0, recording.ticks)]
    return cpu_seconds(lambda: [game.step(each) for each in commands]) / len(commands)


def _recording_s(recording: Recording, folder: Path) -> float:
    """What the recorder adds to a tick, with the thread that packs and syncs counted in."""
    header, path = recording.header, folder / "again.a22"
    with Recorder(Angels22(), path, setup=header.setup, seed=header.seed, overwrite=True) as again:
        recorded_s = _paced_s(recording, again.step)
    return recorded_s - _paced_s(recording, _started(recording).step)


def _paced_s(recording: Recording, step: Callable[[Sequence[int]], object]) -> float:
    """The CPU time of a tick at the pace of play, once the battle has been joined."""

    def play(first: int, end: int, pause_s: float) -> None:
        for _, commands, _ in recording.inputs(first, end):
            step(commands)
            time.sleep(pause_s)

    play(0, _JOINED_TICK, 0)
    time.sleep(1)
    return cpu_seconds(partial(play, _JOINED_TICK, _JOINED_TICK + _PACED, 1 / TICK_RATE)) / _PACED


def _frame_s(recording: Recording) -> float:
    renderer, follow, surface = Renderer(), FollowCamera(), Surface(_SIZE, 0, 32)
    hud = Hud(renderer)

    def frame(flight: Flight, commands: list[int]) -> None:
        flight.step(commands)
        moment = flight.moment(flight.tick)
        view = renderer.draw(surface, moment, follow.at(moment, _SIZE[0] / _SIZE[1]))
        hud.draw(surface, view, moment, 0)

    costs = []
    with Flight(load_mission(recording.header.title), recording.header.seed, None) as flight:
        for tick, commands, _ in recording.inputs(0, recording.ticks):
            if tick % _DRAWN_EVERY:
                flight.step(commands)
            else:
                costs.append(cpu_seconds(partial(frame, flight, list(commands))))
    return sorted(costs)[len(costs) // 2]


if __name__ == "__main__":
    flown = open_recording(sys.argv[1])
    print(100 * _rules_s(flown) / _frame_s(flown))
