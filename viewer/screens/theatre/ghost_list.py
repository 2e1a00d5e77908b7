"""The theatre's choice of ghost: another flight of the mission, and the event to align it by."""

from collections.abc import Callable, Sequence

from pygame import FRect

from flight.reports.statistics import Roster
from flight.scores.ranking import Ranking
from flight.scores.splits import milestones_of
from flight.scores.tables import Category, Entry, score_tables
from flight.session.playback import Playback
from replay import clock, open_recording
from sim.units import TICK_RATE
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.hud.medals import draw_medal, time_gap
from viewer.hud.overlays.ghost import Ghost
from viewer.screens.app import App
from viewer.ui.widgets import Dialog, ListBox

_SLICE_S = 0.012
_WIDTH, _ROW = 1040, 66
_LEAD_IN_TICKS = 3 * TICK_RATE

# It gets the ghosts to show, and the tick to watch them from, if it is not the present one.
OnChoose = Callable[[Sequence[Ghost], int | None], object]


class GhostList(Dialog):
    """It fills as the flights are ranked."""

    def __init__(
        self,
        app: App,
        playback: Playback,
        seat: int,
        on_choose: OnChoose,
    ) -> None:
        self._app, self._playback, self._seat, self._on_choose = app, playback, seat, on_choose
        self._path = playback.recording.path
        self._ranking = Ranking.of_player(playback.setup.name, beside=self._path)
        self.rows = ListBox[Entry]([], self._draw_row, row_height=_ROW, on_open=self._align)
        self.rows.height = 7 * _ROW
        buttons = ("No ghost", lambda: on_choose((), None)), ("Cancel", None)
        super().__init__("Choose a ghost", self._status(), buttons, [self.rows], _WIDTH)

    def animating(self) -> bool:
        return self._ranking.remaining > 0

    def update(self, elapsed_s: float) -> None:
        if self._ranking.remaining:
            self._ranking.work(_SLICE_S)
            others = [each for each in self._ranking.entries if each.path != self._path]
            at_top = self.rows.index == 0
            self.rows.set_items([each for it in score_tables(others).values() for each in it])
            self.rows.select(0 if at_top else self.rows.index)
            self.message = self._status()

    def _status(self) -> str:
        if remaining := self._ranking.remaining:
            return f"Replaying {remaining} more…"
        if not self.rows.items:
            return "There is no other flight of this mission."
        return "Flights with another seed were flown over other ground."

    def _align(self, entry: Entry) -> None:
        with self._app.error_dialog("This flight cannot be the ghost"):
            ghost = Playback(open_recording(entry.path))
            self.window.replace(
                GhostAlignment(self._app, self._playback, ghost, self._seat, self._on_choose)
            )

    def _draw_row(self, canvas: Canvas, box: FRect, entry: Entry, selected: bool) -> None:
        card, y = entry.card, box.centery
        draw_medal(canvas, (box.left + 36, y), 19, card.medal)
        canvas.text(f"{card.score:,}", (box.left + 160, y), theme.NUMBER, "right")
        time = theme.NUMBER.sized(23).coloured(theme.MUTED)
        canvas.text(clock(card.end_tick, TICK_RATE), (box.left + 280, y), time, "right")
        left, room = box.left + 320, box.width - 340
        canvas.text(entry.path.stem, (left, y - 13), theme.CONTROL.sized(23), max_width=room)
        same = card.seed == self._playback.setup.seed
        facts = f"{Category.of(card).label()} · {'the same seed' if same else f'seed {card.seed}'}"
        canvas.text(facts, (left, y + 15), theme.SMALL.sized(18), max_width=room)


class GhostAlignment(Dialog):
    """Lists the events that both flights have, as they are found."""

    def __init__(
        self,
        app: App,
        playback: Playback,
        ghost: Playback,
        seat: int,
        on_choose: OnChoose,
    ) -> None:
        self._app, self._ghost, self._on_choose = app, ghost, on_choose
        self._flights = (playback, seat), (ghost, min(seat, len(ghost.setup.seats) - 1))
        self._unindexed = [playback, ghost]
        self._ticks: dict[str, tuple[int, int]] = {}  # This flight's and the ghost's.
        self.rows = ListBox[str]([], self._draw_row, row_height=_ROW, on_open=self._choose)
        self.rows.height = 7 * _ROW
        message = "Both flights will reach it at the same instant."
        super().__init__("Align the ghost by", message, [("Cancel", None)], [self.rows], _WIDTH)
        self._list_shared_events()

    def animating(self) -> bool:
        return bool(self._unindexed)

    def update(self, elapsed_s: float) -> None:
        if self._unindexed:
            self._unindexed = [each for each in self._unindexed if not each.index(_SLICE_S)]
            self._list_shared_events()

    def _list_shared_events(self) -> None:
        own, theirs = (
            milestones_of(each.history, Roster(each.history, each.setup.catalogue).jets(seat))
            for each, seat in self._flights
        )
        self._ticks = {name: (tick, theirs[name]) for name, tick in own.items() if name in theirs}
        self.rows.set_items(list(self._ticks))

    def _choose(self, name: str) -> None:
        own, theirs = self._ticks[name]
        ghost = Ghost(self._ghost, self._app.renderer.things, lead_ticks=theirs - own)
        self.close(lambda: self._on_choose([ghost], max(own - _LEAD_IN_TICKS, 0) if own else None))

    def _draw_row(self, canvas: Canvas, box: FRect, name: str, selected: bool) -> None:
        (own, theirs), y = self._ticks[name], box.centery
        canvas.text(name, (box.left + 24, y), theme.CONTROL, max_width=box.width - 360)
        figure = theme.NUMBER.sized(23)
        canvas.text(clock(own, TICK_RATE), (box.right - 170, y), figure, "right")
        words, colour = time_gap(own - theirs)
        canvas.text(words, (box.right - 24, y), figure.coloured(colour), "right")
