import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from replay import ReplayError, capture
from replay.capture.__main__ import main
from tests.support.command import a22
from tests.support.games import fly

GUIDE = (Path(__file__).parents[3] / "docs/capture.md").read_text("utf-8")


def test_info_list_inputs_and_events_describe_a_capture_without_its_game(walk):
    info = a22("info", walk.file).out
    for words in ("games/walker.py 100", "(100 frames)", "quit", "level.txt", "captured with"):
        assert words in info
    (facts,) = a22("list", walk.file.parent, "--json").objects
    assert (facts["game"], facts["ticks"], facts["outcome"]) == ("pygame", 100, "quit")
    rows = [line.split(",") for line in a22("inputs", walk.file).out.splitlines()]
    assert [(row[0], row[2]) for row in rows] == [("tick", "keys"), ("10", "[right]"), ("20", "")]
    events = a22("events", walk.file, "--kind", "text", "--kind", "key-down", "--json").objects
    assert [(event["tick"], event["text"]) for event in events] == [(10, "right"), (20, "é")]
    assert a22("diff", walk.file, walk.file) == (0, "no difference\n", "")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("capture none.py", "none.py: no such file"),
        ("capture no_such_module -o new.a22", "no such file, and no module of that name"),
        ("capture games/walker.py -o play.a22", "play.a22: already exists"),
        ("capture games/walker.py -o games/walker.py --force", "is the input as well"),
        ("capture games/walker.py --python nowhere -o new.a22", "nowhere: no such Python"),
        ("verify play.a22", "name its script or module with --game"),
        ("verify play.a22 --game games", "no such file"),
        ("verify play.a22 --game games/walker.py --at 1", "--at needs --pdb"),
        ("verify play.a22 --game games/walker.py --pdb --at 9:00", "--at lies past its end"),
        ("verify other.a22 --game games/walker.py", "not a captured program"),
        ("diff play.a22 other.a22", "not a captured program"),
        ("events play.a22 --kind kill", "a capture has no 'kill'"),
    ],
)
def test_a_mistake_gets_one_line(walk, tmp_path, monkeypatch, command, words):
    monkeypatch.chdir(walk.file.parent)
    fly(tmp_path / "other.a22", [(0,)])
    result = a22(*(tmp_path / each if each == "other.a22" else each for each in command.split()))
    (line,) = (result.out + result.err).splitlines()
    assert result.code == 2
    assert words in line
    assert not (walk.file.parent / "new.a22").exists()


def test_the_toolkit_alone_records_and_verifies(games):
    for command, said in ("record", "1 frames; the game quit"), ("verify", "ok"):
        words = [command, "threads.py", str(games.file), *games.flags]
        done = subprocess.run(
            [sys.executable, "-m", "replay.capture", *words],
            cwd=games.folder,
            capture_output=True,
            text=True,
            timeout=60,
        )
        assert (done.returncode, done.stdout.splitlines()[-1]) == (0, f"{games.file}: {said}")


def test_the_toolkit_alone_names_a_missing_file_once(capsys):
    assert main(["verify", "game.py", "none.a22"]) == 2
    assert capsys.readouterr().out.count("none.a22") == 1


def test_python_applies_however_the_game_is_named(walk):
    for game in walk.folder / "walker.py", walk.program("walker"):
        with pytest.raises(ReplayError, match="nowhere: no such Python"):
            capture.verify(walk.file, game, python="nowhere")


def test_the_guide_has_every_public_name_and_its_recipe_works(walk, games):
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`+([^`]+)`+", GUIDE))))
    assert set(capture.__all__) - words == set()
    shutil.copy(walk.file, games.folder / "first-level.a22")
    shutil.copy(games.folder / "walker.py", games.folder / "game.py")
    recipe = {"__file__": games.folder / "test_play.py"}
    exec(re.search(r"```python\n(.*?)```", GUIDE, re.DOTALL)[1], recipe)
    recipe["test_the_first_level_plays_as_recorded"]()
