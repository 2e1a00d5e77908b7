"""Opens the game's window, and fills in the navigator's table of screens."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Concatenate, ParamSpec

import pygame

from flight.files.notices import showing_notices
from flight.terrain.landscape import Heights
from flight.terrain.relief import Relief
from viewer.film.film_reader import is_film
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, DrawCache
from viewer.screens.app import NAME, App
from viewer.screens.briefing import Briefing
from viewer.screens.debriefing import Debriefing
from viewer.screens.export.clips import open_clips
from viewer.screens.export.dialog import ExportDialog
from viewer.screens.export.film_dialog import FilmExportDialog
from viewer.screens.film_editor.screen import open_film_editor
from viewer.screens.library.chooser import FlightChooser
from viewer.screens.library.screen import LibraryScreen
from viewer.screens.loadout import Loadout
from viewer.screens.missions import MissionSelect
from viewer.screens.navigator import Backdrop, Callback, Navigator
from viewer.screens.pause import PauseMenu
from viewer.screens.play import PlayScreen, fly, race
from viewer.screens.score_table import ScoreScreen
from viewer.screens.settings import SettingsScreen
from viewer.screens.theatre import instant_replay, open_theatre
from viewer.screens.theatre.clip_screen import open_clip_theatre
from viewer.screens.theatre.rewind import Rewind
from viewer.ui.window import Screen, Window

P = ParamSpec("P")


@contextmanager
def open_app(
    on_warning: Callable[[str], object] = lambda _: None,
    on_recorded: Callable[[Path], object] = lambda _: None,
    size: tuple[int, int] | None = None,
) -> Iterator[App]:
    """Raises NoDisplayError where there can be no window."""
    with Window(NAME, size) as window:
        window.set_icon(_icon(window.cache))
        app = App(window, _navigator, on_warning, on_recorded)
        window.on_drop = partial(_open_dropped, app)
        with closing(app.speakers), closing(app.film), showing_notices(app.warn):
            try:
                yield app
            finally:
                window.quit()


def _open_dropped(app: App, path: Path) -> None:
    (open_film_editor if is_film(path) else open_theatre)(app, path)


def _navigator(app: App) -> Navigator:
    def push(screen: Callable[Concatenate[App, P], Screen]) -> Callable[P, None]:
        return lambda *args, **options: app.window.push(screen(app, *args, **options))

    def replace(screen: Callable[Concatenate[App, P], Screen]) -> Callable[P, None]:
        return lambda *args, **options: app.window.replace(screen(app, *args, **options))

    return Navigator(
        missions=push(MissionSelect),
        multiplayer=push(_multiplayer_menu),
        editor=push(_editor_chooser),
        settings=push(SettingsScreen),
        library=push(LibraryScreen),
        scores=push(ScoreScreen),
        choose_flight=push(FlightChooser),
        briefing=push(Briefing),
        loadout=push(Loadout),
        fly=lambda options: fly(app, options),
        race=lambda path: race(app, path),
        rewind=push(Rewind),
        take_over=replace(PlayScreen),
        pause=push(PauseMenu),
        debriefing=replace(Debriefing),
        theatre=lambda path, at_s, seat: open_theatre(app, path, at_s, seat),
        film=lambda path: open_film_editor(app, path),
        clip_theatre=lambda clip, at_s, keep: open_clip_theatre(app, clip, at_s, keep),
        instant_replay=lambda flight, seat: instant_replay(app, flight, seat),
        clips=lambda path, seat: open_clips(app, path, seat),
        export=lambda title, request, followed: app.window.push(
            ExportDialog(title, request, followed)
        ),
        export_film=lambda request, film: app.window.push(FilmExportDialog(request, film)),
        new_relief_screen=_relief_screen,
    )


# The next three are imported on first use, since together they would slow start-up by a third.
def _multiplayer_menu(app: App, backdrop: Backdrop) -> Screen:
    from viewer.screens.network.forms import MultiplayerMenu

    return MultiplayerMenu(app, backdrop)


def _editor_chooser(app: App, backdrop: Backdrop) -> Screen:
    from viewer.editor.chooser import EditorChooser

    return EditorChooser(app, backdrop)


def _relief_screen(
    on_choose: Callable[[str, Heights, Relief], object], on_clear: Callback
) -> Screen:
    from viewer.editor.relief.screen import ReliefScreen

    return ReliefScreen(on_choose, on_clear)


def _icon(cache: DrawCache) -> pygame.Surface:
    canvas = Canvas(pygame.Surface((128, 128), pygame.SRCALPHA), 1.0, cache)
    canvas.box(canvas.rect, theme.NIGHT, 26)
    canvas.text("22", (62, 64), theme.TITLE.sized(88).coloured(theme.ACCENT), "centre")
    return canvas.surface
