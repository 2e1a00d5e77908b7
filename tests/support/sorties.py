"""Flights of a mission that takes seconds, for the tests of scores, and forgeries of them."""

import json
from dataclasses import replace

from flight.files.folders import missions_folder
from flight.game import Angels22, encode
from flight.missions.mission import load_mission
from flight.session.live import Flight
from replay import Recorder, open_recording
from replay.record.buffer import Packer, RecordingBuffer, copy_ticks
from sim import commands

# The jet wins by reaching the gate, so more throttle is a better score. Diving loses it.
SPRINT = """
title = "Sprint"
medals = [3000, 11000, 11250]
script = '''
area halfway from 900 to 1100
area gate from 1400 to 2000
when player in halfway:
    objective halfway done
when player in gate:
    objective gate done
    win "Through."
'''
terrain = { length_m = 3000, land = [{ from = 2200, to = 2900, height_m = 30 }] }
seat = { model = "kestrel", x = 500, y = 200 }
objective = [
    { name = "halfway", text = "Pass the buoy" },
    { name = "gate", text = "Reach the gate" },
]
"""
WAVES = """
script = '''
every 1:
    objective wave active
    objective wave done
when time >= 3.5: lose "Overrun."
'''
medals = [2000, 3000, 4000]
seat = { model = "kestrel", x = 500, y = 900 }
objective = { name = "wave", text = "Clear the wave" }
"""
FAST, STEADY, DIVE = commands.FASTER, 0, commands.stick(-0.3)


def use_private_folders(monkeypatch, folder):
    """Installs the sprint as the player's own mission, and returns the recordings folder."""
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: folder / "data")
    monkeypatch.setattr("flight.scores.cache.cache_folder", lambda: folder / "cache")
    monkeypatch.setattr("flight.scores.ranking.usable_cores", lambda: 1)  # Workers see no patch.
    monkeypatch.setenv("A22_RECORDINGS", str(folder / "recordings"))
    missions_folder().mkdir(parents=True)
    (missions_folder() / "sprint.toml").write_text(SPRINT)
    (folder / "recordings").mkdir(exist_ok=True)
    return folder / "recordings"


def sprint(path, command=STEADY, seed=1, difficulty="normal", **choices):
    with Flight(load_mission("sprint").at(difficulty), seed, path, **choices) as flight:
        hold(flight, command)
    return path


def hold(flight, command):
    while flight.scene().outcome is None:
        flight.step([command])
        assert flight.tick < 3000


def relabel(path, summary=None, **header):
    """Rewrites a file with a false summary or header, and checksums that hold."""
    source = open_recording(path)
    buffer = RecordingBuffer(replace(source.header, **header), None)
    copy_ticks(source, buffer, source.ticks, source.check_at)
    buffer.finish(source.end._replace(summary={**source.summary, **(summary or {})}))
    path.write_bytes(Packer(buffer).whole())


def refly(source, path, change=lambda setup: None, ruleset=None):
    """The same commands on a setup that `change` has altered, so that every digest is true."""
    source, game = open_recording(source), Angels22()
    header, setup = source.header, json.loads(source.header.setup)
    change(setup)
    game.ruleset = ruleset or header.ruleset
    with Recorder(game, path, setup=encode(setup), seed=header.seed, title=header.title) as forger:
        for _, step, _ in source.inputs():
            forger.step(step)
    return path
