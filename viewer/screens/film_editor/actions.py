"""The film editor's commands that open another screen, or that say what they did."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from flight.files.folders import SUFFIX
from flight.files.paths import shown_path
from replay import ReplayError
from sim.units import TICK_RATE
from viewer.film.film import Aspect, Clip
from viewer.film.film_reader import film_name, real_path
from viewer.film.footage import short_id
from viewer.film.request import ExportRequest
from viewer.screens.app import App
from viewer.screens.film_editor.flights import FilmFlights
from viewer.screens.film_editor.music_dialog import MusicDialog
from viewer.screens.film_editor.session import FilmSession

SHAPE_NAMES = {Aspect.WIDE: "Wide", Aspect.UPRIGHT: "Upright", Aspect.SQUARE: "Square"}


class FilmActions:
    """`on_music` is called when the music has changed."""

    def __init__(
        self,
        app: App,
        path: Path,
        session: FilmSession,
        flights: FilmFlights,
        on_music: Callable[[], object],
    ) -> None:
        self._app, self._path, self._session, self._flights = app, path, session, flights
        self._on_music = on_music

    def undo(self, redo: bool = False) -> None:
        done, nothing = ("Redid", "redo") if redo else ("Undid", "undo")
        label = self._session.undo(redo)
        self._app.window.notify(f"{done}: {label}" if label else f"There is nothing to {nothing}.")

    def set_shape(self, aspect: Aspect) -> None:
        self._session.change(replace(self._session.film, aspect=aspect), "change the shape")

    def next_shape(self) -> None:
        shapes = [*Aspect]
        self.set_shape(shapes[(shapes.index(self._session.film.aspect) + 1) % len(shapes)])

    def tell_saved(self) -> None:
        self._session.store.sync()
        saved = f"Every change is saved at once, in {shown_path(self._path)}"
        self._app.window.notify(next(iter(self._session.store.troubles()), saved))

    def add_clip(self) -> None:
        def watch(path: Path) -> None:
            self._app.navigator.theatre(path, 0.0, 0)
            self._app.window.notify("Mark a range with I and O, and add it with + Clip.")

        self._app.navigator.choose_flight(self._flights_at_hand(), watch)

    def aim(self) -> None:
        session, index, opened = self._session, self._session.index, self._session.clip
        if opened is None:
            return
        if problem := self._flights.problem(opened):
            self._app.window.notify(problem)
            return
        clip = session.footage.resolved(opened)

        def keep(aimed: Clip) -> None:
            session.refresh()
            if aimed != clip and session.film.clips[index : index + 1] == (opened,):
                session.change(session.film.with_clip(index, aimed), "aim a clip")
                session.select(index)

        self._app.navigator.clip_theatre(clip, session.clip_time / TICK_RATE, keep)

    def find_recording(self) -> None:
        """Every clip of the lost recording gets the one that is chosen."""
        session, lost = self._session, self._session.clip

        def use(path: Path) -> None:
            with self._app.error_dialog("This file cannot be used"):
                found = real_path(path)
                found_id = short_id(session.footage.recording(found))
                clips = [
                    replace(it, recording=found, recording_id=found_id)
                    if lost
                    and (it.recording, it.recording_id) == (lost.recording, lost.recording_id)
                    else it
                    for it in session.film.clips
                ]
                session.change(replace(session.film, clips=tuple(clips)), "change a recording")

        self._app.navigator.choose_flight(self._flights_at_hand(), use)

    def choose_music(self) -> None:
        self._app.window.push(MusicDialog(self._path.parent, self.set_music))

    def set_music(self, path: Path | None) -> None:
        film = replace(self._session.film, music=path and real_path(path), music_from_s=0.0)
        with self._app.error_dialog("This cannot be the music"):
            if problem := self._session.footage.music_problem(film):
                raise ReplayError(problem)
            self._session.change(film, "change the music")
            self._on_music()

    def export(self) -> None:
        film = self._session.film
        if not film.clips:
            self._app.window.notify("This film has no clips yet.")
            return
        shape = "" if film.aspect is Aspect.WIDE else f"_{SHAPE_NAMES[film.aspect].lower()}"
        out = self._path.with_name(f"{film_name(self._path)}{shape}.mp4")
        self._app.navigator.export_film(ExportRequest(self._path, out), film)

    def _flights_at_hand(self) -> list[Path]:
        """The film's own recordings and those beside it, which the library may not have."""
        own = {clip.recording for clip in self._session.film.clips}
        return [it for it in own.union(self._path.parent.glob(f"*{SUFFIX}")) if it.is_file()]
