import pytest

from flight.editing.document import Document
from tests.support.driving import Driver
from viewer.editor.saving import autosave_folder
from viewer.editor.screen import Editor
from viewer.launch import open_app

RAID = """\
# A raid.
seat = { model = "kestrel", x = 300, y = 220 }
terrain = { length_m = 2000, seed = 1, trees_per_km = 0, heights_m = [20] }
thing = [
    { model = "light_tank", side = "blue", x = 500 },
    { model = "supply_truck", side = "blue", x = 700 },
]
"""


class Author(Driver):
    """Finds widgets by their words, and places on the map by their metres."""

    @property
    def top(self):
        return self.window.screens[-1]

    def widget(self, label):
        top = self.top
        widgets = top.widgets if hasattr(top, "widgets") else top.panel.widgets + top.bar.widgets
        return next(each for each in widgets if getattr(each, "label", None) == label)

    def choose(self, label):
        self.picture()
        self.click(self.widget(label).rect.center)

    def at(self, x, y=22.0):
        (across, down), corner = self.top.state.point(x, y), self.top.layout.map
        return corner.left + across, corner.top + down


@pytest.fixture
def app(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setenv("A22_RECORDINGS", str(tmp_path / "recordings"))
    monkeypatch.setenv("A22_SETTINGS", str(tmp_path / "settings.toml"))
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
    with open_app(size=(480, 270)) as app:
        yield app


@pytest.fixture
def user(app):
    return Author(app.window)


@pytest.fixture
def editor(app, tmp_path):
    (path := tmp_path / "raid.toml").write_text(RAID)
    app.window.push(editor := Editor(app, Document(path, tmp_path, autosave_folder())))
    return editor
