"""The debriefing: how the flight went, and what to do with its recording."""

from functools import partial
from pathlib import Path

import numpy as np
from pygame import Event, FRect

from flight.reports.statistics import Roster, debrief
from flight.session.moment import Moment
from flight.session.rewind import recent_crash
from flight.session.score import score_of
from sim.events import Kind
from sim.units import TICK_RATE
from viewer.controls import Controls
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.hud.radar import draw_plot
from viewer.screens.app import NAME, App
from viewer.screens.backdrop import StillFrame
from viewer.screens.page import FOOT, HEAD, Page, draw_fitted, draw_objectives
from viewer.screens.race import FlightStart, Race
from viewer.screens.rewinding import rewind
from viewer.screens.score_panel import ScorePanel
from viewer.ui.keyboard import is_press, localise_keys
from viewer.ui.widgets import Button, row
from viewer.ui.widgets.form import draw_panel

_TEXT_WIDTH, _PANEL_WIDTH = 760, 600
_WEAPON_ROW = 34
_REPLAY_S = 14.0
_ROUTE_MARGIN_M = 500.0
_ROUTE_TICKS = 10 * 60 * TICK_RATE  # The chart shows no more than the end of a long flight.


class Debriefing(Page):
    """With the `options` that the flight began from, it offers to fly again, or the sequel."""

    can_rewind = True

    def __init__(
        self, app: App, moment: Moment, path: Path, seat: int, options: FlightStart | None
    ) -> None:
        super().__init__(app, StillFrame(app, moment, seat))
        self._scene, self._path = moment.scene, path
        self.overline = f"Debriefing · {moment.scene.setup.title}"
        score = score_of(moment.history, moment.scene.setup, seat)
        self.heading = score.headline
        self._moment, self._seat = moment, seat
        self._tracks, self._kills = _route(moment, seat)
        keys = Controls(app.settings.keys).captions(gamepad=False)
        hints = [(localise_keys("E"), "Export a clip"), (keys["replay"], "Replay the end")]
        self._rewind = None
        if self.can_rewind and recent_crash(moment, seat) is not None:
            self._rewind = partial(rewind, app, moment, path, seat, options)
            hints[0] = keys["rewind"], "Rewind"
        self.hints = [*hints, ("Esc", "Done")]
        setup = moment.scene.setup
        ghost = options.ghosts_score() if isinstance(options, Race) else None
        self._panel = ScorePanel(score, setup.name, path, ghost)
        self._stats = debrief(moment.history, moment.scene.setup.catalogue, seat)
        go, leave_for = app.navigator, self.leave_for
        self.widgets = [
            Button("Watch", lambda: go.theatre(path, 0.0, seat)),
            Button("Export", lambda: go.clips(path, seat)),
        ]
        if options:
            self.widgets.append(Button("Fly again", lambda: leave_for(lambda: go.fly(options))))
        if options and moment.scene.outcome == "won" and (sequel := options.sequel()):
            self.widgets.append(Button("Next", lambda: leave_for(lambda: go.briefing(sequel))))
        if self._rewind:
            self.widgets.append(Button("Rewind", self._rewind))
        self.widgets.append(Button("Done", self.back))
        self._race_button = Button("Race the best", self._race_best)
        self._race_button.enabled = False
        self._score_buttons = [self._race_button, Button("Scores", lambda: go.scores(path))]
        self.widgets += self._score_buttons

    def animating(self) -> bool:
        return self._panel.working

    def update(self, elapsed_s: float) -> None:
        self._panel.work()
        self._race_button.enabled = self._panel.best is not None

    def enter(self) -> None:
        self.uncover()

    def uncover(self) -> None:
        self.window.set_title(f"{NAME} – Debriefing")

    def leave(self) -> None:
        self.window.set_title(NAME)

    def shortcut(self, event: Event) -> bool:
        action = self.action_of(event)
        if is_press(event, "E"):
            self.app.navigator.clips(self._path, self._seat)
        elif action == "replay":
            at_s = max(0.0, self._scene.tick / TICK_RATE - _REPLAY_S)
            self.app.navigator.theatre(self._path, at_s, self._seat)
        elif action == "rewind" and self._rewind:
            self._rewind()
        else:
            return False
        return True

    def _race_best(self) -> None:
        if best := self._panel.best:
            self.leave_for(lambda: self.app.navigator.race(best.path))

    def place(self, frame: FRect) -> None:
        box = FRect(frame.left, frame.bottom - FOOT - 64, _TEXT_WIDTH, 64)
        row([each for each in self.widgets if each not in self._score_buttons], box)
        inner = self._panel_box(frame).inflate(-72, -60)
        row(self._score_buttons, inner.move_to(height=54, top=inner.bottom - 54))

    def _panel_box(self, frame: FRect) -> FRect:
        height = self._panel.height + 70  # With room for its buttons.
        return FRect(frame.right - _PANEL_WIDTH, frame.top + 56, _PANEL_WIDTH, height)

    def paint_content(self, canvas: Canvas, frame: FRect) -> None:
        scene = self._scene
        text_box = FRect(frame.left, frame.top + HEAD - 16, _TEXT_WIDTH, 150)
        if report := scene.setup.debriefing.get(scene.outcome or "", ""):
            text_box.top += draw_fitted(canvas, report, text_box)
        draw_objectives(canvas, scene.objectives, text_box.move(0, 44))
        self._paint_route(canvas, FRect(frame.left, frame.bottom - FOOT - 270, _TEXT_WIDTH, 140))
        at = frame.left, frame.bottom - FOOT - 96
        canvas.text(f"Recorded as {self._path.name}", at, theme.SMALL, max_width=_TEXT_WIDTH)
        self._panel.draw(canvas, box := self._panel_box(frame))
        top = box.bottom + 12
        self.paint_details(canvas, FRect(box.left, top, box.width, frame.bottom - 40 - top))

    def _paint_route(self, canvas: Canvas, plot: FRect) -> None:
        xs = [x for track in self._tracks for x, _ in track] or [0.0]
        span_m = max(xs) - min(xs) + 2 * _ROUTE_MARGIN_M
        seat = self._scene.seats[self._seat]
        place = draw_plot(canvas, plot, self._moment, seat, min(xs) - _ROUTE_MARGIN_M, span_m)
        for track in self._tracks:
            canvas.lines([place(*point) for point in track], (*theme.WHITE, 190), 2)
        for point in self._kills:
            canvas.circle(place(*point), 7, theme.ACCENT, outline=2.5)

    def paint_details(self, canvas: Canvas, card: FRect) -> None:
        """Under the score, in no more than `card`."""
        stats = self._stats
        weapons = stats.weapons[: int(card.height - 112) // _WEAPON_ROW]
        card.height = 112 + _WEAPON_ROW * len(weapons) if weapons else 72
        draw_panel(canvas, card)
        inner = card.inflate(-72, 0)
        table = [("Weapon", "Fired", "Hits", "Kills")] if weapons else []
        table += [(it.weapon, str(it.fired), str(it.hits), str(it.kills)) for it in weapons]
        for index, (name, *counts) in enumerate(table):
            y = card.top + 36 + _WEAPON_ROW * index
            style = theme.CONTROL.sized(23) if index else theme.LABEL.sized(16)
            canvas.text(name, (inner.left, y), style, max_width=250)
            for place, count in enumerate(reversed(counts)):
                canvas.text(count, (inner.right - 84 * place, y), style, "right")
        totals = f"Kills {stats.kills} · Damage taken {stats.damage_taken:.0f}"
        canvas.text(totals, (inner.left, card.bottom - 36), theme.SMALL)


def _route(moment: Moment, seat: int) -> tuple[list[list[Point]], list[Point]]:
    """Where each of the seat's jets flew, and where its kills fell."""
    jets = Roster(moment.history, moment.scene.setup.catalogue).jets(seat)
    samples = moment.recent_samples(_ROUTE_TICKS)
    kills = moment.recent_events(_ROUTE_TICKS, Kind.KILL)
    samples = samples[np.isin(samples["thing"], jets)]
    tracks = [samples[samples["thing"] == jet][["x", "y"]][::3].tolist() for jet in jets]
    return tracks, kills[np.isin(kills["other"], jets)][["x", "y"]].tolist()
