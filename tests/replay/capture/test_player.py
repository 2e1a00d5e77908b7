import random
import sys
import wave

import pytest

from replay import capture, open_recording
from tests.support.command import a22

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs fork")


def every_frame(player):
    frames = [player.frame]
    while player.tick < player.length:
        player.step()
        frames.append(player.frame)
    return frames


def forget_pictures(player):
    player._cache._frames.clear()
    player._cache.used_bytes = 0


@linux_only
@pytest.mark.parametrize("name", ["sleeper", "noisy", "reader"])
def test_a_seek_by_fork_shows_the_frame_that_playing_does(games, name):
    games.record(name)
    with capture.CapturePlayer(games.file, games.program(name)) as player:
        frames = every_frame(player)
        for tick in random.Random(1).sample(range(len(frames)), 12):
            forget_pictures(player)
            player.seek(tick)
            assert player.frame == frames[tick]
        assert (player.fault, player.forks) == (None, True)
    assert games.warnings == []


@pytest.mark.parametrize(
    ("arguments", "fork"), [([], True), (["adds"], True), (["fills"], True), (["adds"], False)]
)
def test_a_seek_skips_drawing_only_where_the_picture_comes_out_right(games, arguments, fork):
    games.record("painter", *arguments)
    with capture.CapturePlayer(games.file, games.program("painter"), fork=fork) as player:
        frames = every_frame(player)
        forget_pictures(player)
        player.seek(0)  # A short way back would draw every frame, to keep them for more steps.
        player.seek(50)
        assert (player.frame, player.fault) == (frames[50], None)
        assert player._viewer_skipped == (not arguments)
        assert player.forks == (fork and sys.platform == "linux")


def test_without_fork_it_replays_and_steps_back_through_kept_pictures(walk):
    with capture.CapturePlayer(walk.file, walk.program("walker"), fork=False) as player:
        frames = every_frame(player)
        assert len(set(frames)) == 100
        forget_pictures(player)
        while not player.seek(98, seconds=0):
            assert player.frame == frames[99]
        viewer = player._viewer
        for tick in reversed(range(98)):
            player.seek(tick)
            assert player.frame == frames[tick]
        assert player._viewer is viewer


@linux_only
def test_checkpoints_stay_within_the_budget(games):
    games.record("walker", 500)
    with capture.CapturePlayer(
        games.file, games.program("walker"), budget_bytes=40 << 20
    ) as player:
        while not player.index(0.05):
            assert player.tick == 0
        assert 0 < player.memory_bytes() <= 40 << 20
        player.seek(250)
        assert (player.tick, player.fault) == (250, None)


@linux_only
def test_what_all_checkpoints_share_is_counted_once(games):
    games.change("walker.py", "SPEED = 2", "SPEED, ART = 2, b'x' * (60 << 20)")
    games.record("walker", 200)
    with capture.CapturePlayer(
        games.file, games.program("walker"), budget_bytes=180 << 20
    ) as player:
        player.index(float("inf"))
        assert len(player._checkpoints) == 7


def test_a_trackers_module_is_cued_as_the_sound_that_the_mixer_makes_of_it(games):
    games.python = None  # Plain pygame needs a library of the system's for modules.
    games.record("tracker")
    with capture.CapturePlayer(games.file, games.program("tracker")) as player:
        with wave.open(str(player.cues[-1].file)) as tune:
            assert tune.getnframes() / tune.getframerate() == pytest.approx(7.68, abs=0.2)
            assert any(tune.readframes(4000))
        assert player.fault is None


def test_times_input_and_a_fault_are_known_for_each_frame(games):
    games.record("walker", 30)
    games.change("walker.py", "x += step", "x += step if frame < 25 else 1 / 0")
    with capture.CapturePlayer(games.file, games.program("walker")) as player:
        assert player.time_at(0) == 0 < player.time_at(29)
        assert player.tick_at(player.time_at(17)) == 17
        assert player.held_at(9) == capture.HeldInput()
        assert player.held_at(19) == capture.HeldInput(("right",), (), (5, 6))
        assert player.held_at(20).keys == ()
        assert player.frame.rgb()[4:6] == b"\x01\x00"
        player.seek(29)
        assert (player.tick, player.length, player.fault.tick) == (24, 24, 25)


def test_cues_say_what_sounded_when_and_how_loud(games):
    games.record("noisy")
    with capture.CapturePlayer(games.file, games.program("noisy")) as player:
        player.index(60)
        heard = [cue for cue in player.cues if cue.tick]
        assert [(cue.tick, cue.channel, cue.action, cue.volume) for cue in heard[:4]] == [
            (2, capture.MUSIC, "volume", (0.5, 0.5)),
            (2, capture.MUSIC, "play", (0.5, 0.5)),
            (5, 0, "play", (0.25, 0.25)),
            (5, 0, "volume", (0.25, 0.125)),
        ]
        assert (60, "stop") in [(cue.tick, cue.action) for cue in heard]
        assert player.time_at(4) <= heard[2].time_s <= player.time_at(5)
        for cue, samples in (heard[1], b"\0\x20" * 22050), (heard[2], b"\0\x10" * 500):
            with wave.open(str(cue.file)) as sound:
                assert (sound.getframerate(), sound.readframes(10**6)) == (22050, samples)


def test_a_branch_goes_live_releases_the_keys_and_stands_alone(walk, tmp_path):
    path = tmp_path / "branch.a22"
    assert capture.branch(walk.file, walk.program("walker"), path, tick=15).frames == 100
    assert open_recording(path).header.parent == (
        open_recording(walk.file).header.id,
        "play.a22",
        15,
    )
    assert capture.verify(path, walk.program("walker"))
    game = "--game", walk.folder / "walker.py", *walk.flags
    result = a22("diff", walk.file, path, *game, "--json")
    (difference,) = result.objects
    assert (result.code, difference["tick"], difference["kind"]) == (1, 15, "commands")
    assert "event.get" in [field["name"] for field in difference["fields"]]
    assert difference["state_tick"] == 15
    assert capture.diff(walk.file, path).state_tick in (15, 16, 17)  # By one byte a picture.
    assert "none.py: no such file" in a22("diff", walk.file, path, "--game", "none.py").err


@pytest.mark.parametrize("name", ["timers", "noisy"])
def test_timers_and_sound_carry_on_in_a_branch(games, name, tmp_path):
    games.record(name)
    result = capture.branch(games.file, games.program(name), tmp_path / "branch.a22", tick=3)
    assert result.ending == capture.CaptureEnding("quit")
    verdict = capture.verify(result.path, games.program(name))
    assert verdict, verdict.message
