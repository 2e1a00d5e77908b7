import pytest

from flight.files.cutfile import add_bookmark
from viewer.screens.library.screen import LibraryScreen
from viewer.screens.theatre import Theatre
from viewer.ui.widgets import Dialog


@pytest.fixture
def library(app, driver, battle, sortie, folder):
    (folder / "junk.a22").write_text("not a flight")
    add_bookmark(battle, 60)
    app.window.push(LibraryScreen(app))
    driver.run(0.3)
    return app.window.screens[0]


def rows(library):
    return [listing.path.stem for listing in library.rows.items]


def files(folder):
    return sorted(path.name for path in folder.iterdir())


def find(driver, words):
    driver.type(words)
    driver.press("down")


def test_one_bad_file_is_one_bad_row(library, driver):
    assert {each.path.stem: bool(each.error) for each in library.rows.items} == {
        "battle": False,
        "sortie": False,
        "junk": True,
    }
    find(driver, "junk")
    driver.press("return")
    assert isinstance(driver.window.screens[-1], Dialog)


def test_typing_searches_and_enter_watches(library, driver, sortie):
    driver.type("nothing like it")
    driver.press("escape")
    assert len(rows(library)) == 3
    driver.type("First strike")
    assert rows(library) == ["sortie"]
    driver.press("return")
    theatre = driver.window.screens[-1]
    assert isinstance(theatre, Theatre)
    assert theatre.playhead.recording.path == sortie


def test_it_sorts(library, driver):
    orders = {}
    for _ in library.order.options:
        driver.click(library.order.rect.move(150, 0).center)
        orders[library.order.value] = rows(library)
    assert orders["Name"] == ["battle", "junk", "sortie"]
    assert orders["Longest"] == ["battle", "sortie", "junk"]


def test_renaming_takes_the_cut_along(library, driver, folder):
    find(driver, "battle")
    driver.press("f2")
    driver.type(" royal")
    driver.press("return")
    assert files(folder) == ["battle royal.a22", "battle royal.cut.toml", "junk.a22", "sortie.a22"]
    assert library.rows.selected.path.stem == "battle royal"


def test_deleting_asks_first_and_takes_the_cut_along(library, driver, folder):
    find(driver, "battle")
    driver.press("delete", "return")
    assert len(files(folder)) == 4
    driver.press("delete", "right", "return")
    assert files(folder) == ["junk.a22", "sortie.a22"]
    assert rows(library) == []


def test_thumbnails_are_made_once_and_then_nothing_is_simulated(app, library, driver, monkeypatch):
    while library.animating():
        driver.run(0.1)
    made = driver.picture()
    monkeypatch.delattr("viewer.screens.library.thumbnails.Playback")
    app.window.replace(LibraryScreen(app))
    assert driver.picture() != made
    while app.window.screens[0].animating():
        driver.run(0.1)
    assert driver.picture() == made
