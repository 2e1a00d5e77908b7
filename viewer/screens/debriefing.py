"""The debriefing: how the flight went, and what to do with its recording."""

from pathlib import Path

import numpy as np
from pygame import Event, FRect

from flight.reports.statistics import Roster, debrief
from flight.session.moment import Moment
from sim.events import Kind
from sim.units import TICK_RATE
from viewer.controls import Controls
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.hud.radar import draw_plot
from viewer.screens.app import NAME, App
from viewer.screens.backdrop import StillFrame
from viewer.screens.flight_options import FlightOptions
from viewer.screens.page import FOOT, HEAD, Page, draw_fitted, draw_objectives
from viewer.ui.keyboard import is_press, localise_keys
from viewer.ui.widgets import Button, row
from viewer.ui.widgets.form import draw_panel

_TEXT_WIDTH = 760
_REPLAY_S = 14.0
_ROUTE_MARGIN_M = 500.0
_ROUTE_TICKS = 10 * 60 * TICK_RATE  # The chart shows no more than the end of a long flight.
_HEADINGS = {"won": "Mission complete", "lost": "Mission failed", None: "Flight ended"}


class Debriefing(Page):
    """With the `options` that the flight began from, it offers to fly again, or the sequel."""

    def __init__(
        self, app: App, moment: Moment, path: Path, seat: int, options: FlightOptions | None
    ) -> None:
        super().__init__(app, StillFrame(app, moment, seat))
        self._scene, self._path = moment.scene, path
        self.overline = f"Debriefing · {moment.scene.setup.title}"
        self.heading = _HEADINGS[moment.scene.outcome]
        self._moment, self._seat = moment, seat
        self._tracks, self._kills = _route(moment, seat)
        replay_key = Controls(app.settings.keys).captions(gamepad=False)["replay"]
        export = localise_keys("E"), "Export a clip"
        self.hints = export, (replay_key, "Replay the end"), ("Esc", "Done")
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
        self.widgets.append(Button("Done", self.back))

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
        else:
            return False
        return True

    def place(self, frame: FRect) -> None:
        row(self.widgets, FRect(frame.left, frame.bottom - FOOT - 64, _TEXT_WIDTH, 64))

    def paint_content(self, canvas: Canvas, frame: FRect) -> None:
        scene = self._scene
        text_box = FRect(frame.left, frame.top + HEAD - 16, _TEXT_WIDTH, 150)
        if report := scene.setup.debriefing.get(scene.outcome or "", ""):
            text_box.top += draw_fitted(canvas, report, text_box)
        draw_objectives(canvas, scene.objectives, text_box.move(0, 44))
        self._paint_route(canvas, FRect(frame.left, frame.bottom - FOOT - 270, _TEXT_WIDTH, 140))
        at = frame.left, frame.bottom - FOOT - 96
        canvas.text(f"Recorded as {self._path.name}", at, theme.SMALL, max_width=_TEXT_WIDTH)
        self._paint_stats(canvas, FRect(frame.right - 600, frame.top + 80, 600, 0))

    def _paint_route(self, canvas: Canvas, plot: FRect) -> None:
        xs = [x for track in self._tracks for x, _ in track] or [0.0]
        span_m = max(xs) - min(xs) + 2 * _ROUTE_MARGIN_M
        seat = self._scene.seats[self._seat]
        place = draw_plot(canvas, plot, self._moment, seat, min(xs) - _ROUTE_MARGIN_M, span_m)
        for track in self._tracks:
            canvas.lines([place(*point) for point in track], (*theme.WHITE, 190), 2)
        for point in self._kills:
            canvas.circle(place(*point), 7, theme.ACCENT, outline=2.5)

    def _paint_stats(self, canvas: Canvas, card: FRect) -> None:
        stats = self._stats
        minutes, seconds = divmod(self._scene.tick // TICK_RATE, 60)
        figures = {
            "Kills": str(stats.kills),
            "Accuracy": "–" if stats.accuracy is None else f"{stats.accuracy:.0%}",
            "Time": f"{minutes}:{seconds:02}",
            "Jets lost": str(stats.losses),
            "Damage taken": f"{stats.damage_taken:.0f}",
            "Landing": stats.grades[-1].capitalize() if stats.grades else "–",
        }
        weapons = stats.weapons[:6]
        card.height = 272 + (76 + 36 * len(weapons) if weapons else 0)
        draw_panel(canvas, card)
        inner = card.inflate(-72, 0)
        for index, (caption, figure) in enumerate(figures.items()):
            x, y = inner.left + index % 3 * inner.width / 3, card.top + 48 + index // 3 * 116
            canvas.text(caption, (x, y), theme.LABEL.sized(16))
            style = theme.HEADING.sized(54 if len(figure) < 6 else 32)
            canvas.text(figure, (x, y + 46), style)
        if not weapons:
            return
        canvas.box((inner.left, card.top + 264, inner.width, 1), theme.RULE)
        table = [("Weapon", "Fired", "Hits", "Kills")]
        table += [(it.weapon, str(it.fired), str(it.hits), str(it.kills)) for it in weapons]
        for index, (name, *counts) in enumerate(table):
            y = card.top + 298 + 36 * index
            style = theme.CONTROL.sized(23) if index else theme.LABEL.sized(16)
            canvas.text(name, (inner.left, y), style, max_width=250)
            for place, count in enumerate(reversed(counts)):
                canvas.text(count, (inner.right - 84 * place, y), style, "right")


def _route(moment: Moment, seat: int) -> tuple[list[list[Point]], list[Point]]:
    """Where each of the seat's jets flew, and where its kills fell."""
    jets = Roster(moment.history, moment.scene.setup.catalogue).jets(seat)
    samples = moment.recent_samples(_ROUTE_TICKS)
    kills = moment.recent_events(_ROUTE_TICKS, Kind.KILL)
    samples = samples[np.isin(samples["thing"], jets)]
    tracks = [samples[samples["thing"] == jet][["x", "y"]][::3].tolist() for jet in jets]
    return tracks, kills[np.isin(kills["other"], jets)][["x", "y"]].tolist()
