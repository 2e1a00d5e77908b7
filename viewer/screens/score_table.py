"""The scores: a table for each mission and difficulty, with every flight there to race or watch."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from pygame import FRect

from flight.missions.medals import MEDALS
from flight.scores.ranking import Ranking
from flight.scores.scorecard import Scorecard
from flight.scores.tables import Category, Entry, score_tables
from replay import clock
from sim.units import TICK_RATE
from viewer.gfx import theme
from viewer.gfx.canvas import Align, Canvas, Point
from viewer.gfx.text import Style
from viewer.hud.medals import draw_medal
from viewer.screens.app import NAME, App
from viewer.ui.widgets import Button, Form, ListBox, row

_WIDTH, _TABLES_WIDTH, _GAP = 1520, 470, 30
_SLICE_S = 0.012
_COLUMNS = {"Score": 240, "Time": 370, "Accuracy": 500}  # Their right edges.
_FLIGHT_X = 550
_EMPTY = "No flights yet. Fly one, or put a friend's file in the recordings folder."


class ScoreScreen(Form):
    """It fills as the flights are simulated, and opens at the table of the flight in `shown`."""

    def __init__(self, app: App, shown: Path | None = None) -> None:
        self._app, self._shown = app, shown
        self._ranking = Ranking([])
        self._ranked = 0
        self._tables: dict[Category, list[Entry]] = {}
        self._wanted = shown
        self.flights = ListBox[Entry]([], self._draw_flight, row_height=72, on_open=self._race)
        self.categories = ListBox[Category](
            [],
            self._draw_category,
            row_height=84,
            on_select=lambda category: self.flights.set_items(self._tables[category]),
            on_open=lambda _: setattr(self, "focus", self.flights),
        )
        self._buttons = [
            Button("Beat this flight", lambda: self._with_selected(self._race)),
            Button("Watch", lambda: self._with_selected(self._watch)),
            Button("Back", self.back, "Esc"),
        ]
        super().__init__([self.categories, self.flights, *self._buttons])

    def enter(self) -> None:
        self.uncover()

    def uncover(self) -> None:
        self.window.set_title(f"{NAME} – Scores")
        self._ranking, self._ranked = Ranking.of_player(also=self._shown), 0

    def animating(self) -> bool:
        return self._ranking.remaining > 0

    def update(self, elapsed_s: float) -> None:
        ranking = self._ranking
        ranking.work(_SLICE_S)
        # The old tables stay until the new ones are as full, so that the selection does not jump.
        enough = len(ranking.entries) >= sum(map(len, self._tables.values()))
        if len(ranking.entries) > self._ranked and (enough or not ranking.remaining):
            tables = score_tables(ranking.entries).items()
            self._tables = dict(sorted(tables, key=lambda table: bool(table[0].marks)))
            self._ranked = len(ranking.entries)
            self.categories.set_items(list(self._tables))
            self._select_wanted()

    def layout(self, canvas: Canvas) -> None:
        left, height = canvas.rect.centerx - _WIDTH / 2, canvas.rect.bottom - 196 - 128
        self.categories.rect = FRect(left, 196, _TABLES_WIDTH, height)
        width = _WIDTH - _TABLES_WIDTH - _GAP
        self.flights.rect = FRect(left + _TABLES_WIDTH + _GAP, 196, width, height)
        row(self._buttons, FRect(self.flights.rect.left, canvas.rect.bottom - 104, width, 58))

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        left, box, remaining = self.categories.rect.left, self.flights.rect, self._ranking.remaining
        canvas.text("Scores", (left, 89), theme.TITLE)
        status = f"Replaying {remaining} more…" if remaining else "Every flight is replayed here"
        if category := self.categories.selected:
            canvas.text(status, (left, 166), theme.SMALL)
            canvas.box(box.inflate(16, 16), (255, 255, 255, 8), 14)
            heading = _title(category, self._tables[category])
            canvas.text(heading, (box.left + 12, 72), theme.HEADING.sized(42), max_width=560)
            _draw_thresholds(canvas, (box.right, 74), self._tables[category][0].card)
            style = theme.SMALL.coloured(theme.ACCENT if category.marks else theme.MUTED)
            canvas.text(category.description(), (box.left + 12, 116), style, max_width=box.width)
            for name, right in _COLUMNS.items():
                canvas.text(name, (box.left + right, 166), theme.LABEL, "right")
            canvas.text("Flight", (box.left + _FLIGHT_X, 166), theme.LABEL)
        else:
            words = status if remaining else _EMPTY
            canvas.paragraph(words, (left, box.centery - 40, _WIDTH, 120), theme.BODY, "centre")

    def _select_wanted(self) -> None:
        for index, entries in enumerate(self._tables.values()):
            if self._wanted in (paths := [each.path for each in entries]):
                self.categories.select(index)
                self.flights.select(paths.index(self._wanted))
                self.focus, self._wanted = self.flights, None
                return

    def _with_selected(self, action: Callable[[Entry], None]) -> None:
        if self.flights.selected:
            action(self.flights.selected)

    def _race(self, entry: Entry) -> None:
        self._app.navigator.race(entry.path)

    def _watch(self, entry: Entry) -> None:
        self._app.navigator.theatre(entry.path, 0.0, 0)

    def _draw_category(self, canvas: Canvas, box: FRect, category: Category, _: bool) -> None:
        entries, y = self._tables[category], box.centery
        best, left = entries[0].card, box.left + 72
        draw_medal(canvas, (box.left + 36, y), 20, best.medal)
        colour = theme.MUTED if category.marks else theme.WHITE
        room = box.width - 180
        title, style = _title(category, entries), theme.HEADING.sized(27).coloured(colour)
        if canvas.text_width(title, style) > room:  # Only its end tells one day's from another's.
            style = style.sized(22)
        canvas.text(title, (left, y - 14), style, max_width=room)
        canvas.text(category.label(), (left, y + 18), theme.SMALL.sized(19), max_width=room + 90)
        style = theme.NUMBER.sized(24).coloured(colour)
        canvas.text(f"{best.score:,}", (box.right - 18, y - 14), style, "right")

    def _draw_flight(self, canvas: Canvas, box: FRect, entry: Entry, _: bool) -> None:
        def cell(words: str, x: float, style: Style, align: Align = "right") -> None:
            canvas.text(words, (box.left + x, box.centery), style, align)

        card, figure = entry.card, theme.NUMBER.sized(24).coloured(theme.MUTED)
        cell(str(self.flights.items.index(entry) + 1), 36, figure, "centre")
        draw_medal(canvas, (box.left + 96, box.centery), 20, card.medal)
        accuracy = next(part.figure for part in card.parts if part.name == "Accuracy")
        cell(f"{card.score:,}", _COLUMNS["Score"], theme.NUMBER.sized(30))
        cell(clock(card.end_tick, TICK_RATE), _COLUMNS["Time"], figure)
        cell(accuracy, _COLUMNS["Accuracy"], figure)
        left, room = box.left + _FLIGHT_X, box.width - _FLIGHT_X - 16
        name = theme.CONTROL.sized(23).coloured(
            theme.ACCENT if entry.path == self._shown else theme.WHITE
        )
        canvas.text(entry.path.stem, (left, box.centery - 13), name, max_width=room)
        date = datetime.fromisoformat(card.date).astimezone()
        facts = (
            f"{(card.outcome or 'unfinished').capitalize()} · seed {card.seed} · {date:%Y-%m-%d}"
        )
        canvas.text(facts, (left, box.centery + 15), theme.SMALL.sized(18), max_width=room)


def _draw_thresholds(canvas: Canvas, end: Point, card: Scorecard) -> None:
    """What each medal asks for, in a row that ends at `end`."""
    for index, (medal, least) in enumerate(zip(MEDALS, card.thresholds, strict=True)):
        x = end[0] - 140 * (len(MEDALS) - index)
        draw_medal(canvas, (x + 16, end[1]), 15, medal)
        canvas.text(f"{least:,}", (x + 40, end[1]), theme.CONTROL.sized(22), max_width=92)


def _title(category: Category, entries: list[Entry]) -> str:
    """A mission that is not the installed one goes by its name, since its title could be any."""
    card = entries[0].card
    return card.title if card.verified and "custom" not in card.marks else category.mission
