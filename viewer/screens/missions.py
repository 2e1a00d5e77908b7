"""Choosing a mission, and the jet, the seed, the terrain and the weather to fly it with."""

from collections.abc import Iterator

from pygame import FRect

from flight.files.folders import own_missions
from flight.missions.catalogue import playable_jets
from flight.missions.daily import day_of
from flight.missions.mission import Mission, listed_missions, load_mission
from flight.missions.terrain_fitting import with_heights
from flight.terrain.landscape import Heights
from flight.terrain.relief import Relief
from replay import ReplayError
from sim.setup.models import CLIMATES
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.hud.medals import draw_medal
from viewer.hud.status import draw_status
from viewer.screens.app import App
from viewer.screens.difficulty_choice import difficulty_choice
from viewer.screens.flight_options import FlightOptions
from viewer.screens.mission_progress import MissionProgress
from viewer.screens.navigator import Backdrop
from viewer.screens.page import FOOT, HEAD, OVERLINE, Page
from viewer.ui.notice import capitalised
from viewer.ui.widgets import Button, Choice, ListBox, TextField, column, row
from viewer.ui.widgets.base import PADDING, Widget

_LIST_WIDTH, _PANEL_WIDTH, _PADDING = 520, 820, 40
_OPTION_HEIGHT = 48.0  # Lower than usual, to leave room for the summary.
_PLANNED = "As planned"
_DRY = {"rain": 0.0, "snow": 0.0, "fog": 0.0, "storm": 0.0}
_WEATHERS = {
    "Clear noon": _DRY | {"hour": 12.0, "cloud": 0.15},
    "Dawn": _DRY | {"hour": 6.4, "cloud": 0.35},
    "Sunset": _DRY | {"hour": 17.7, "cloud": 0.4},
    "Night": _DRY | {"hour": 23.0, "cloud": 0.2},
    "Fog": _DRY | {"fog": 0.7},
    "Snow": _DRY | {"snow": 0.8, "cloud": 0.8},
    "Storm": _DRY | {"rain": 0.9, "storm": 0.8, "cloud": 1.0, "gust_mps": 8.0},
}


class GroundButton(Button):
    """Opens the relief screen, and remembers the ground that was chosen there."""

    def __init__(self, app: App) -> None:
        super().__init__("Ground", lambda: app.window.push(self._relief_screen))
        self._relief_screen = app.navigator.new_relief_screen(self._use, self._clear)
        self._app = app
        self._ground: tuple[Heights, Relief] | None = None
        self.detail = _PLANNED

    def apply_to(self, mission: Mission) -> Mission:
        """The mission on the chosen ground."""
        if self._ground is None:
            return mission
        line, relief = self._ground
        return with_heights(mission, line, self._app.warn, relief)

    def draw(self, canvas: Canvas, focused: bool) -> None:
        """Drawn to match the choices beside it."""
        self.draw_background(canvas, focused, self.label)
        width, style = self.rect.width * 0.52, theme.HEADING.sized(26)
        at = self.rect.right - PADDING - width / 2, self.rect.centery
        canvas.text(canvas.shortened(self.detail, style, width - 60), at, style, "centre")
        colour = theme.ACCENT if focused else theme.DIM
        canvas.text("…", (self.rect.right - PADDING, at[1] - 6), style.coloured(colour), "right")

    def _use(self, name: str, line: Heights, relief: Relief) -> None:
        self.detail, self._ground = capitalised(name), (line, relief)

    def _clear(self) -> None:
        self.detail, self._ground = _PLANNED, None


class MissionSelect(Page):
    overline = "Fly"
    heading = "Missions"
    hints = ("Enter", "Briefing"), ("Tab", "Set-up"), ("Esc", "Back")
    shade_width = 1440

    def __init__(self, app: App, backdrop: Backdrop) -> None:
        super().__init__(app, backdrop)
        missions = listed_missions()
        self._progress = MissionProgress()
        self._campaign = [mission for mission in missions if mission.campaign]
        self._own = list(_load_own(app))
        self._list = ListBox(
            [*missions, *self._own],
            self._draw_row,
            row_height=62,
            on_open=lambda _: self._open_briefing(),
        )
        self._jet = Choice[str | None]("Jet", [(_PLANNED, None), *_jet_options(missions[0])], None)
        self._seed = TextField(
            "Seed", placeholder="Random", limit=18, allow="0123456789".__contains__
        )
        climates = [(name.title(), name) for name in CLIMATES]
        self._climate = Choice[str | None]("Climate", [(_PLANNED, None), *climates], None)
        self._weather = Choice("Weather", [(_PLANNED, None), *_WEATHERS.items()], None)
        self._ground = GroundButton(app)
        self._options: list[Widget] = [difficulty_choice(app), self._jet, self._ground]
        self._options += [self._climate, self._weather, self._seed]
        for option in self._options:
            option.height = _OPTION_HEIGHT
        self._buttons = [Button("Briefing", self._open_briefing), Button("Back", self.back)]
        self.widgets = [self._list, *self._options, *self._buttons]

    def enter(self) -> None:
        self.uncover()

    def uncover(self) -> None:
        self._progress.read_folder()

    def animating(self) -> bool:
        return super().animating() or self._progress.working

    def update(self, elapsed_s: float) -> None:
        super().update(elapsed_s)
        self._progress.work()

    def place(self, frame: FRect) -> None:
        panel = _panel_in(frame)
        self._list.rect = FRect(frame.left, panel.top, _LIST_WIDTH, panel.height)
        left, width = panel.left + _PADDING, panel.width - 2 * _PADDING
        top = column(self._options, left, panel.bottom - _PADDING - 410, width)
        row(self._buttons, FRect(left, top + 16, width, Button.height))

    def paint_content(self, canvas: Canvas, frame: FRect) -> None:
        panel, mission = _panel_in(frame), self._list.items[self._list.index]
        canvas.box(panel, (255, 255, 255, 10), 16)
        left, width = panel.left + _PADDING, panel.width - 2 * _PADDING
        canvas.text(self._category_of(mission), (left, panel.top + 48), OVERLINE.sized(18))
        canvas.text(mission.title, (left, panel.top + 92), theme.HEADING.sized(44))
        if best := self._progress.best(mission.name, self.app.settings.difficulty):
            at = left + width, panel.top + 48
            canvas.text(f"Best {best.score:,}", at, theme.LABEL.sized(18), "right")
        text_box = FRect(left, panel.top + 132, width, self._options[0].rect.top - panel.top - 150)
        summary = mission.briefing.strip().partition("\n\n")[0]
        canvas.paragraph(summary, text_box, theme.BODY.coloured(theme.MUTED))

    def _category_of(self, mission: Mission) -> str:
        if day_of(mission.name):
            return "Mission of the day"
        if mission not in self._campaign:
            return "Your mission" if mission in self._own else "Single mission"
        return f"Campaign · {self._campaign.index(mission) + 1} of {len(self._campaign)}"

    def _draw_row(self, canvas: Canvas, box: FRect, mission: Mission, selected: bool) -> None:
        number = f"{self._campaign.index(mission) + 1:02}" if mission in self._campaign else "–"
        style = theme.NUMBER.sized(22).coloured(theme.ACCENT if selected else theme.DIM)
        canvas.text(number, (box.left + 36, box.centery), style, "centre")
        style = theme.HEADING.sized(28)
        canvas.text(mission.title, (box.left + 72, box.centery), style, max_width=box.width - 124)
        best = self._progress.best(mission.name, self.app.settings.difficulty)
        if best and best.medal:
            draw_medal(canvas, (box.right - 30, box.centery), 16, best.medal)
        elif mission.name in self._progress.won:
            draw_status(canvas, (box.right - 30, box.centery), "done")

    def _open_briefing(self) -> None:
        with self.app.error_dialog("The mission cannot be flown"):
            mission = self._list.items[self._list.index].at(self.app.settings.difficulty)
            options = FlightOptions(
                self._ground.apply_to(mission),
                mission.choose_seed(int(self._seed.text) if self._seed.text else None),
                self._jet.value,
                self._climate.value,
                self._weather.value,
            )
            self.app.navigator.briefing(options)


def _panel_in(frame: FRect) -> FRect:
    left = frame.left + _LIST_WIDTH + 40
    return FRect(left, frame.top + HEAD, _PANEL_WIDTH, frame.height - HEAD - FOOT)


def _load_own(app: App) -> Iterator[Mission]:
    for path in own_missions():
        try:
            yield load_mission(path)
        except ReplayError as error:
            app.warn(f"a mission of yours cannot be flown: {error}")


def _jet_options(mission: Mission) -> list[tuple[str, str]]:
    return [(jet.title, jet.name) for jet in playable_jets(mission.outline.catalogue)]
