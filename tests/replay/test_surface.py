"""What other programs rely on. Since the first release it may grow, and never change."""

import dataclasses
import enum
import inspect
import random
import re
from collections import deque
from pathlib import Path

import pygame
import pytest

import replay
from tests.support.games import Nudged, Tally, fly, key_presses

GUIDE = (Path(__file__).parents[2] / "docs/toolkit.md").read_text("utf-8")

CALLS = {
    "open_recording": "path",
    "verify": "recording, game",
    "recover": "recording, game, path, *, overwrite=",
    "diff": "a, b, new_game",
    "write_trace": "recording, game, path, *, start=, stop=, overwrite=",
    "sync_test": "new_game, inputs, *, setup=, seed=",
    "clock": "ticks, tick_rate",
    "pack": "value",
    "unpack": "command",
    "Recorder": (
        "game, path, *, setup=, seed=, seats=, title=, overwrite=, renumber=, on_warning=,"
        " attachment="
    ),
    "Recorder.branch": "source, game, path, *, tick, overwrite=, renumber=, on_warning=",
    "Recorder.step": "self, commands, edits=",
    "Playhead": "recording, game, *, on_tick=, budget_bytes=",
    "Playhead.seek": "self, tick",
    "Playhead.index": "self, seconds",
    "Recording.commands_at": "self, tick",
    "Recording.edits_at": "self, tick",
    "Game.start": "self, setup, seed, seats, ruleset",
}
GAME = "name ruleset tick_rate subsystems start apply step digests save restore describe summary"
MEMBERS = {
    "Game": GAME,
    "PlainGame": f"{GAME} transient copyable saved_bytes",
    "Recorder": "game tick path recording warnings step close branch",
    "Recording": "header path ticks complete problem summary digest "
    "commands_at edits_at changes refresh",
    "Playhead": "game recording tick length indexed divergence failure step seek index",
    "Header": "game ruleset tick_rate subsystems seed seats date title id setup parent format "
    "digest_version",
    "Parent": "id file tick",
    "Verdict": "status ok ticks digest message divergence",
    "Divergence": "tick subsystems",
    "Failure": "tick error",
    "Difference": "tick kind cause state_tick fields",
    "Field": "name a b",
    "SyncError": "tick fields",
    "ReplayError": "",
    "UnsupportedError": "",
}


def test_the_public_names_are_these_and_the_guide_has_each():
    names = {name for name in (*CALLS, *MEMBERS) if "." not in name}
    assert set(replay.__all__) == names
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`+([^`]+)`+", GUIDE))))
    assert names.union(*map(str.split, MEMBERS.values())) - words == set()


@pytest.mark.parametrize("name", CALLS)
def test_each_call_takes_what_it_always_took(name):
    owner, _, member = name.partition(".")
    function = getattr(getattr(replay, owner), member) if member else getattr(replay, owner)
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else 0)
        for each in inspect.signature(function).parameters.values()
    ]
    assert str(inspect.Signature(bare)).replace("=0", "=") == f"({CALLS[name]})"


@pytest.mark.parametrize("name", MEMBERS)
def test_each_class_has_what_it_always_had(name):
    recorder = fly(None, [(0,)])
    kind = getattr(replay, name)
    made = [recorder, recorder.recording, replay.Playhead(recorder.recording, Tally())]
    made.append(replay.SyncError(0, (), ""))
    thing = (
        next((each for each in made if isinstance(each, kind)), kind) if name != "Game" else kind
    )
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    assert set(MEMBERS[name].split()) <= {*dir(thing), *(field.name for field in fields)}


class Suit(enum.Enum):
    HEARTS = 1


@dataclasses.dataclass
class Card:
    suit: Suit
    rank: int


class Table(replay.PlainGame):
    def start(self, setup, seed, seats, ruleset):
        self.dice = random.Random(seed)
        self.numbers = [1, 2**70, -0.0, 0.1, 1j, True, None, range(3)]
        self.words = {"é": b"\0", (1, 2): bytes(99), Suit.HEARTS: frozenset("cab")}
        self.hand = deque([Card(Suit.HEARTS, 7), (), self])
        self.shapes = pygame.Rect(1, 2, 3, 4), pygame.Vector2(0.5, 6), pygame.Surface((1, 1))

    def step(self, commands):
        return ()


def test_a_plain_game_keeps_its_digest_since_other_games_recordings_hold_it():
    recording = fly(None, [(0,)], game=Table(), seed=5).recording
    assert recording.header.game == "table"
    assert recording.digest == "f2819dd8e9b5ef16e2bc8a1da4bcb6df036f2012fb4d2417c508c1f2e2a1938c"


def test_a_verdict_is_true_only_if_all_is_well(path):
    fly(path, key_presses(200))
    assert replay.verify(path, Tally())
    assert not replay.verify(path, Nudged())


def test_whatever_takes_a_recording_takes_its_path(path):
    fly(path, key_presses(20))
    assert replay.Playhead(path, Tally()).length == 20
    with replay.Recorder.branch(str(path), Tally(), None, tick=9) as recorder:
        assert recorder.recording.header.parent.file == path.name
    assert replay.sync_test(Tally, path) is None


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda path: replay.verify(path, Tally), r"write Tally\(\)"),
        (lambda path: replay.Playhead(path, Tally), r"write Tally\(\)"),
        (lambda path: replay.Recorder(Tally, None), r"write Tally\(\)"),
        (lambda path: replay.diff(path, path, Tally()), "pass the class Tally"),
        (lambda path: replay.sync_test(Tally(), path), "pass the class Tally"),
    ],
)
def test_mixing_up_a_game_and_its_class_says_which_is_wanted(path, call, advice):
    fly(path, [(0,)])
    with pytest.raises(TypeError, match=advice):
        call(path)
