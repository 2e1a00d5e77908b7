"""The panel beside the picture, with one page for the clip in hand and one for the whole film."""

from collections.abc import Callable, Hashable
from enum import Enum
from functools import partial
from math import floor
from typing import Any

from replay import clock
from sim.units import TICK_RATE
from viewer.camera.choice import FOLLOWING_CAMERAS, SOLID_CAMERAS
from viewer.camera.perspective import ViewKind
from viewer.camera.rig import CameraMode
from viewer.film.film import MAX_TRANSITION_S, Clip, ClipTransition
from viewer.gfx import theme
from viewer.screens.film_editor.actions import FilmActions
from viewer.screens.film_editor.flights import FilmFlights
from viewer.screens.film_editor.session import FilmSession
from viewer.ui.widgets import (
    Button,
    Choice,
    Label,
    Panel,
    RadioGroup,
    Row,
    Slider,
    TextField,
    Toggle,
    ToolButton,
)

_SPEEDS = 0.1, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 4.0, 8.0
_MAX_WORDS_CHARS = 200
_MAX_CARD_S, _MAX_VOLUME = 10.0, 2.0
_ERROR = theme.SMALL.coloured(theme.BAD)


class InspectorPage(Enum):
    CLIP = "Clip"
    FILM = "Title and music"


class FilmInspector:
    def __init__(self, session: FilmSession, flights: FilmFlights, actions: FilmActions) -> None:
        self.panel = Panel()
        self.page = InspectorPage.CLIP
        self._session, self._flights, self._actions = session, flights, actions
        self._shown: Hashable = None

    def refresh(self) -> None:
        """Fills the panel again when the film or the clip in hand has changed."""
        session, clip = self._session, self._session.clip
        if self._state() != self._shown and not self.panel.pressed:
            pages = RadioGroup([(it.value, it) for it in InspectorPage], self.page, self.turn_to)
            rows = self._film_rows() if self.page is InspectorPage.FILM else []
            if self.page is InspectorPage.CLIP:
                rows = self._clip_rows(clip) if clip else [Label("This film has no clips yet.")]
            self.panel.fill([pages, *rows])
            self._shown = self._state()
        if not (self.panel.pressed or self.panel.typing()):
            session.store.settle()

    def turn_to(self, page: InspectorPage) -> None:
        self.page, self.panel.focus = page, None

    def type_in(self, page: InspectorPage) -> None:
        """Puts the caret in the page's first field, which is the caption or the title."""
        self.turn_to(page)
        self.refresh()
        fields = (it for it in self.panel.widgets if isinstance(it, TextField))
        self.panel.focus = next(fields, None)

    def _state(self) -> Hashable:
        return self._session.source, self._session.index, self.page

    def _clip_rows(self, clip: Clip) -> list[Row]:
        session = self._session
        start, end = (clock(round(it), TICK_RATE) for it in (clip.start, clip.end))
        place = f"{session.index + 1} of {len(session.film.clips)} · {start} to {end}"
        rows: list[Row] = [Label(f"{place} · {clip.recording.stem}")]
        if problem := self._flights.problem(clip):
            rows += [
                Label(problem, _ERROR, 3),
                ToolButton("Find it…", self._actions.find_recording),
            ]

        def setter(field: str, name: str = "") -> Callable[[Any], None]:
            return lambda value: session.set_clip(f"change a {name or field}", **{field: value})

        def set_caption(words: str) -> None:
            too_late = clip.caption_at is not None and clip.caption_at >= clip.end
            at = None if too_late else clip.caption_at
            session.set_clip("change a caption", caption=words, caption_at=at)

        speeds = [(f"{it:g}×", it) for it in sorted({*_SPEEDS, clip.speed})]
        solid = clip.shown_view is ViewKind.SOLID
        joins = [(it.value.capitalize(), it) for it in ClipTransition]
        rows += [
            self._field("Caption", clip.caption, set_caption),
            self._field("Detail", clip.detail, setter("detail")),
            Choice("Speed", speeds, clip.speed, setter("speed")),
            Choice("Camera", _cameras(clip, solid), _camera_of(clip), self._set_camera),
            [
                Toggle("3D", solid, self._set_view),
                Toggle("HUD", clip.hud, setter("hud", "clip's HUD")),
            ],
            Choice("Opens with", joins, clip.transition, setter("transition")),
        ]
        if clip.transition is not ClipTransition.CUT:
            change = setter("transition_s", "transition")
            rows.append(_seconds("Over", clip.transition_s, change, MAX_TRANSITION_S))
        return [
            *rows,
            [
                ToolButton("Split", session.split, "S"),
                ToolButton("Duplicate", session.duplicate, "D"),
            ],
            [
                ToolButton("Aim…", self._actions.aim, "Enter"),
                ToolButton("Remove", session.remove, "Del"),
            ],
        ]

    def _film_rows(self) -> list[Row]:
        session, film, music = self._session, self._session.film, self._session.source.music

        def setter(field: str, name: str) -> Callable[[Any], None]:
            return lambda value: session.set_film(f"change the {name}", **{field: value})

        def retitle(field: str, words: str) -> None:
            setter(field, field)(words)
            session.reveal(0)  # The title lies over the film's start.

        rows: list[Row] = [
            self._field("Title", film.title, partial(retitle, "title")),
            self._field("Subtitle", film.subtitle, partial(retitle, "subtitle")),
            _seconds("Shown for", film.title_s, setter("title_s", "title's time"), _MAX_CARD_S),
            _seconds("Fade out", film.fade_out_s, setter("fade_out_s", "fade"), _MAX_CARD_S),
            Button("Music…", self._actions.choose_music, film.music.name if film.music else "None"),
        ]
        if problem := session.footage.music_problem(film):
            rows.append(Label(problem, _ERROR, 4))
        if music:
            volume, loudest = setter("music_volume", "volume"), max(film.music_volume, _MAX_VOLUME)
            rows.append(Slider("Volume", film.music_volume, volume, high=loudest))
        if film.music and (music or film.music_from_s):
            start, latest = setter("music_from_s", "music's start"), music.seconds if music else 0
            rows.append(_seconds("Start at", film.music_from_s, start, floor(latest - 0.1)))
        return rows

    def _field(self, label: str, text: str, change: Callable[[str], None]) -> TextField:
        def typed(text: str) -> None:
            change(text)
            self._shown = self._state()  # A new field would lose the caret's place.

        return TextField(label, text, typed, placeholder="None", limit=_MAX_WORDS_CHARS)

    def _set_camera(self, camera: str) -> None:
        clip = self._session.clip
        follow = clip.follow if clip and camera in FOLLOWING_CAMERAS else None
        self._session.set_clip("change a camera", camera=camera, follow=follow)

    def _set_view(self, solid: bool) -> None:
        """The follow camera stands in for one that only 3D has."""
        if clip := self._session.clip:
            camera = "follow" if clip.camera in SOLID_CAMERAS else clip.camera
            view = ViewKind.SOLID if solid else None
            self._session.set_clip("change a view", view=view, camera=camera)


def _camera_of(clip: Clip) -> str:
    return clip.camera or ("follow" if clip.follow else "cut" if clip.keys else "director")


def _cameras(clip: Clip, solid: bool) -> list[tuple[str, str]]:
    modes = [CameraMode.DIRECTOR, CameraMode.FOLLOW, CameraMode.OVERVIEW]
    modes += [mode for mode in CameraMode if mode.solid and solid]
    keyed = [("Your keys", "cut")] if clip.keys or clip.camera == "cut" else []
    return [*((mode.value, mode.camera) for mode in modes), *keyed]


def _seconds(label: str, value: float, change: Callable[[float], None], most: float) -> Slider:
    slider = partial(Slider, step=0.1, show="{:.1f} s".format)
    return slider(label, value, change, high=max(most, value, 0.1))
