import os
import shutil
from pathlib import Path

import pytest

from replay import capture


class Games:
    """A copy of the small games. `A22_GAME_PYTHON` runs them in another environment."""

    python = os.environ.get("A22_GAME_PYTHON")

    def __init__(self, folder):
        self.folder = shutil.copytree(Path(__file__).with_name("games"), folder / "games")
        self.file = folder / "play.a22"
        self.flags = ["--python", self.python] if self.python else []
        self.warnings = []

    def program(self, name, *arguments):
        script = name if "." in name else self.folder / f"{name}.py"
        return capture.Program(script, self.python, [*map(str, arguments)] or None)

    def record(self, name, *arguments, **options):
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(self.folder)
            patch.setenv("PLAYER", "1")
            program = self.program(name, *arguments)
            return capture.record(
                program, self.file, overwrite=True, on_warning=self.warnings.append, **options
            )

    def verify(self, name):
        return capture.verify(self.file, self.program(name))

    def change(self, file, old, new):
        path = self.folder / file
        assert old in path.read_text("utf-8")
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


@pytest.fixture(autouse=True, scope="module")
def _no_window():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SDL_VIDEODRIVER", "dummy")
        patch.setenv("SDL_AUDIODRIVER", "dummy")
        # Each of a hundred processes would otherwise compile the hook again.
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        yield


@pytest.fixture
def games(tmp_path):
    return Games(tmp_path)


@pytest.fixture(scope="module")
def walk(tmp_path_factory, _no_window):
    """100 frames of the walker, for tests that change nothing."""
    games = Games(tmp_path_factory.mktemp("walk"))
    games.record("walker", 100)
    return games
