"""How a long film and a long cut edit: what each edit costs, up to its frame on the screen."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from flight.files.cut import CameraKey, Cut
from flight.files.cutfile import save_cut
from flight.session.playback import Playback
from replay import open_recording
from tools.bench._table import Row, cpu_seconds
from viewer.film.film import Clip, Film
from viewer.film.film_writer import save_film
from viewer.launch import open_app
from viewer.screens.app import App
from viewer.screens.film_editor.screen import FilmEditor
from viewer.screens.theatre import theatre_for

CLIPS, KEYS = 200, 2000

_GOLDEN = Path(__file__).parents[2] / "recordings" / "golden"
_FLIGHTS = "first-strike-r1.a22", "night-raid-r1.a22"
_TICKS = 6000
_ROUNDS = 5
_MAX_MS = 100.0  # An answer within this time feels immediate.

Edits = list[Callable[[], object]]


@contextmanager
def window_and_flights() -> Iterator[tuple[App, list[Path]]]:
    with TemporaryDirectory() as folder:
        private = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        private["A22_SETTINGS"] = str(Path(folder, "settings.toml"))
        flights = [Path(shutil.copy(_GOLDEN / name, folder)).resolve() for name in _FLIGHTS]
        with patch.dict(os.environ, private), open_app(size=(1280, 720)) as app:
            yield app, flights


def keys_of(number: int) -> tuple[CameraKey, ...]:
    """Each has its own speed, which is the costly case."""
    return tuple(
        CameraKey(at * _TICKS // number, (3000.0 + at, 200.0), speed=1 + at % 3 / 10)
        for at in range(number)
    )


def costs_ms(app: App, edits: Edits) -> list[list[float]]:
    """For each edit, its cost in every round: the change, the save and one frame."""

    def frame(edit: Callable[[], object]) -> None:
        edit()
        app.window.screens[-1].draw(app.window.canvas)

    rounds = [[1000 * cpu_seconds(partial(frame, it)) for it in edits] for _ in range(_ROUNDS)]
    return [list(costs) for costs in zip(*rounds, strict=True)]


def film_costs_ms(app: App, path: Path, clips: list[Clip]) -> list[list[float]]:
    save_film(path, Film(tuple(clips)), fresh=True)
    app.window.push(editor := FilmEditor(app, path))
    session, numbers = editor.session, count()
    while editor.flights.busy(session.film.clips, session.index):
        editor.update(1.0)
    session.select(len(clips) // 2, 60)
    editor.draw(app.window.canvas)

    def trim() -> None:
        session.try_out(session.film.trim(session.index, end=clips[0].end - 1 - next(numbers)))

    def caption() -> None:
        session.set_clip("caption", caption=f"Take {next(numbers)}")
        session.store.settle()

    def keep() -> None:
        session.change(session.film, "trim")

    back = partial(session.move_by, -1)
    edits: Edits = [caption, session.split, session.undo, session.duplicate, back, session.remove]
    costs = costs_ms(app, [*edits, trim, keep, session.undo])
    app.window.pop()
    app.film.close()
    return costs


def cut_costs_ms(app: App, flight: Path, keys: int) -> list[list[float]]:
    save_cut(flight, Cut(keys_of(keys)))
    app.window.push(theatre := theatre_for(app, Playback(open_recording(flight))))
    theatre.playback.index_to(_TICKS)
    theatre.transport.seek(1501)
    theatre.draw(app.window.canvas)
    editor = theatre.cut_editor
    edits: Edits = [theatre.set_key, editor.remove, theatre.undo, theatre.undo]
    costs = costs_ms(app, [*edits, editor.toggle_bookmark])
    app.window.pop()
    return costs


def measure() -> list[Row]:
    with window_and_flights() as (app, flights):
        path = flights[0].with_name("long.film.toml")
        clips = [
            Clip(flights[at % 2], 1320 + at % 7 * 30, 1680, caption=f"Clip {at}")
            for at in range(CLIPS)
        ]
        keyed = Clip(flights[0], 0, _TICKS, keys=keys_of(KEYS))
        pairs = {
            f"film of {CLIPS} clips": (film_costs_ms(app, path, it) for it in (clips[:5], clips)),
            f"film of {KEYS:,} keys": (
                film_costs_ms(app, path, [it]) for it in (replace(keyed, keys=keys_of(5)), keyed)
            ),
            f"cut of {KEYS:,} keys": (cut_costs_ms(app, flights[0], it) for it in (5, KEYS)),
        }
        film_costs_ms(app, path, clips[:5])  # This makes the textures, which both sides use.
        rows = []
        for name, (small, large) in pairs.items():
            slowest, usual = max(large, key=median), max(map(median, small))
            rows.append(Row(f"{name}: the slowest edit", slowest, "ms", at_most=_MAX_MS))
            rows.append(Row(f"{name}: against one of 5", [it / usual for it in slowest], "×"))
    return rows
