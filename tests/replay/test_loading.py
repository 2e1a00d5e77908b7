"""A game's own modules win over ours and any library's, as they do under `python game.py`."""

import subprocess
import sys

import pytest

GAME = """
import replay
import sim.rules
from viewer import SIZE
import rich


class Mine(replay.PlainGame):
    size = SIZE

    def start(self, setup, seed, seats, ruleset):
        self.ball = sim.rules.Ball()

    def step(self, commands):
        import flight
        from sim import rules

        assert isinstance(self.ball, rules.Ball)
        self.ball.x += flight.LIFT + rich.HEIGHT
        return ()

    def draw(self, surface):
        surface.fill("red")


if __name__ == "__main__":
    with replay.Recorder(Mine(), "mine.a22") as recorder:
        for _ in range(5):
            recorder.step([0])
"""
FILES = {
    "game.py": GAME,
    "sim/__init__.py": "",
    "sim/rules.py": "import flight\nclass Ball:\n    x = flight.LIFT",
    "flight.py": "LIFT = 2",
    "viewer.py": "SIZE = 32, 24",
    "rich.py": "HEIGHT = 3",
    "a22.py": "from game import Mine",
}
A22 = [sys.executable, "-P", "-c", "from a22.main import main; main()"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("game-1.0")
    (folder / "sim").mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(text)
    subprocess.run([sys.executable, "game.py"], cwd=folder, check=True)
    return folder


@pytest.mark.parametrize(
    "command",
    [
        "verify mine.a22 --game game:Mine",
        "verify mine.a22 --game a22.py:Mine",
        "export mine.a22 --game game.py:Mine --size 32x24",
    ],
)
def test_modules_named_like_ours_are_the_games_own(folder, command):
    ran = subprocess.run([*A22, *command.split()], cwd=folder, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
