"""The debriefing's panel: the medal, and where the points came from, against the best."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pygame import FRect

from flight.missions.medals import DEFAULT_THRESHOLDS, MEDALS, thresholds_in
from flight.scores.ranking import Ranking
from flight.scores.scorecard import MARKS, Scorecard
from flight.scores.tables import Entry, rivals_of
from flight.session.score import Score
from replay import ReplayError, open_recording
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.gfx.text import Colour
from viewer.hud.context import draw_bar
from viewer.hud.medals import MEDAL_COLOURS, draw_medal, points_gap, time_gap
from viewer.ui.widgets.form import draw_panel

_SLICE_S = 0.012
_ROW = 38
_CAPTION = theme.LABEL.sized(16)
_CELL = theme.CONTROL.sized(23)
_FIGURE = theme.NUMBER.sized(23)


class ScorePanel:
    """The score shows at once. The best follows, as `work` ranks the mission's flights."""

    def __init__(self, score: Score, mission: str, path: Path, ghost: Score | None) -> None:
        self._score, self._path, self._ghost = score, path, ghost
        self._thresholds: Sequence[int] = DEFAULT_THRESHOLDS
        with suppress(ReplayError):
            self._thresholds = thresholds_in(json.loads(open_recording(path).header.setup))
        self._ranking = Ranking.of_player(mission, path)
        self._own: Scorecard | None = None
        self._rivals: list[Entry] = []
        self.best: Entry | None = None  # It may be this flight.

    @property
    def working(self) -> bool:
        return self._ranking.remaining > 0

    @property
    def height(self) -> float:
        return 300 + _ROW * len(self._score.parts) + (_ROW + 12 if self._ghost else 0)

    def work(self) -> None:
        if not self.working:
            return
        self._ranking.work(_SLICE_S)
        entries = self._ranking.entries
        own = next((each for each in entries if each.path == self._path), None)
        if own:
            table = rivals_of(own.card, entries)
            self._own, self._rivals = own.card, [each for each in table if each is not own]
            self._thresholds = own.card.thresholds
            self.best = table[0] if table else None

    def draw(self, canvas: Canvas, box: FRect) -> None:
        draw_panel(canvas, box)
        inner, score = box.inflate(-72, 0), self._score
        medal = score.medal(self._thresholds) if not self._own or self._own.verified else None
        draw_medal(canvas, (inner.left + 52, box.top + 86), 52, medal)
        left, colour = inner.left + 128, MEDAL_COLOURS[medal] if medal else theme.MUTED
        caption = f"{medal} medal" if medal else "No medal"
        canvas.text(caption, (left, box.top + 42), theme.LABEL.coloured(colour))
        canvas.text(f"{score.points:,}", (left, box.top + 86), theme.TITLE.sized(60))
        words, words_colour = self._standing()
        style = theme.SMALL.coloured(words_colour)
        canvas.text(words, (left, box.top + 132), style, max_width=inner.right - left)
        self._draw_thresholds(canvas, FRect(inner.left, box.top + 176, inner.width, 6))
        self._draw_parts(canvas, inner.move_to(top=box.top + 258))

    def _standing(self) -> tuple[str, Colour]:
        own, points = self._own, self._score.points
        if own is None:
            return "Looking for the best flight…" if self.working else "Not ranked", theme.MUTED
        if marks := [mark for mark in own.marks if mark != "custom"]:
            return f"Ranked apart: {MARKS[marks[0]]}", theme.ACCENT
        if self.working:
            return f"Replaying {self._ranking.remaining} more…", theme.MUTED
        if not self._rivals:
            return "The first flight in its table", theme.MUTED
        gain = points - self._rivals[0].card.score
        if gain > 0:
            return f"A new best, by {gain:,}", theme.GOOD
        place = 1 + sum(each.card.score >= points for each in self._rivals)
        return f"Number {place} of {len(self._rivals) + 1}, {-gain:,} behind the best", theme.MUTED

    def _draw_thresholds(self, canvas: Canvas, bar: FRect) -> None:
        """The medals stand at even steps, however near their scores are."""
        points, lows = self._score.points, (0, *self._thresholds)
        steps = sum(
            min(max((points - low) / (high - low), 0.0), 1.0)
            for low, high in zip(lows, self._thresholds, strict=False)
        )
        bar = bar.move_to(width=bar.width - 24)
        draw_bar(canvas, bar, steps / len(MEDALS) if self._score.earns_medals else 0, theme.WHITE)
        for step, (medal, least) in enumerate(zip(MEDALS, self._thresholds, strict=True), 1):
            x = bar.left + bar.width * step / len(MEDALS)
            draw_medal(canvas, (x, bar.centery), 13, medal)
            canvas.text(f"{least:,}", (x, bar.centery + 30), theme.SMALL.sized(18), "centre")

    def _draw_parts(self, canvas: Canvas, box: FRect) -> None:
        best = self._rivals[0].card if self._rivals else None
        theirs = {part.name: part.points for part in best.parts} if best else {}
        figure_x, points_x = box.left + 290, box.right - (130 if best else 0)
        canvas.box((box.left, box.top - 26, box.width, 1), theme.RULE)
        canvas.text("Points", (points_x, box.top), _CAPTION, "right")
        if best:
            canvas.text("Vs best", box.topright, _CAPTION, "right")
        y = box.top
        for name, figure, points in self._score.parts:
            y += _ROW
            canvas.text(name, (box.left, y), _CELL.coloured(theme.MUTED))
            canvas.text(figure, (figure_x, y), _CELL, "right")
            canvas.text(f"{points:,}", (points_x, y), _FIGURE, "right")
            if name in theirs:
                words, colour = points_gap(points - theirs[name])
                canvas.text(words, (box.right, y), _FIGURE.coloured(colour), "right")
        if self._ghost:
            self._draw_race(canvas, self._ghost, box.move_to(top=y + _ROW + 10), figure_x, points_x)

    def _draw_race(
        self, canvas: Canvas, ghost: Score, box: FRect, figure_x: float, points_x: float
    ) -> None:
        score, y = self._score, box.top
        canvas.box((box.left, y - 24, box.width, 1), theme.RULE)
        canvas.text("Vs the ghost", (box.left, y), _CELL.coloured(theme.MUTED))
        if score.outcome == ghost.outcome == "won":
            words, colour = time_gap(score.end_tick - ghost.end_tick)
            canvas.text(f"{words} s", (figure_x, y), _CELL.coloured(colour), "right")
        words, colour = points_gap(score.points - ghost.points)
        canvas.text(words, (points_x, y), _FIGURE.coloured(colour), "right")
