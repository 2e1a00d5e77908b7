"""Released captures replay for ever, on any machine and under either pygame."""

import pytest

from replay import capture, open_recording
from tools.portability import GOLDEN

FOLDER = GOLDEN / "capture"
PLAYED = FOLDER / "played.a22"


@pytest.fixture
def game(games):
    return capture.Program(FOLDER / "game.py", games.python)


@pytest.mark.parametrize(
    ("name", "frames", "digest"),
    [("played", 69, "e485a94abc39bdb9"), ("branch", 122, "fe9c3d22c625a881")],
)
def test_it_replays_to_the_same_digest(game, name, frames, digest):
    verdict = capture.verify(FOLDER / f"{name}.a22", game)
    assert verdict, verdict.message
    assert (verdict.ticks, verdict.digest[:16]) == (frames, digest)
    assert not (FOLDER / "best.txt").exists()


def test_a_failure_happens_again(game):
    ending = capture.CaptureEnding("raised", "RuntimeError: asked to fail", "game.py", 41)
    assert capture.open_capture(FOLDER / "raised.a22").ending == ending
    assert capture.verify(FOLDER / "raised.a22", game).message.endswith("as it did when recorded")


def test_a_branch_names_its_parent():
    parent = open_recording(FOLDER / "branch.a22").header.parent
    assert parent == (open_recording(PLAYED).header.id, "played.a22", 30)


def test_its_input_times_and_sound_read_whole(game):
    with capture.CapturePlayer(PLAYED, game) as player:
        player.index(60)
        assert player.held_at(22) == capture.HeldInput((), (1,), (30, 20))
        assert player.held_at(28) == capture.HeldInput(("right",), (), (30, 20))
        assert player.time_at(68) == pytest.approx(2.353)
        assert [cue.tick for cue in player.cues if cue.action == "play"] == [40]
