"""The page of statistics: kills, accuracy, damage, landing grades, and who shot whom."""

from collections.abc import Callable

from pygame import Event, FRect

from flight.reports.statistics import Debrief, Duel, debrief
from flight.session.playback import Playback
from flight.session.score import score_of
from replay import clock
from sim.units import TICK_RATE
from viewer.flat.palette import SIDE_COLOURS
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.ui.keyboard import is_press
from viewer.ui.widgets import Choice, Form, ListBox
from viewer.ui.widgets.form import draw_panel

_SIZE = 1480, 920
_INDEX_BUDGET_S = 0.05
_CELL = theme.BODY.sized(23)
_NUMBER = theme.NUMBER.sized(23)
_OUTCOME_COLOURS = {"won": theme.GOOD, "lost": theme.BAD, None: theme.MUTED}
_WEAPON_COLUMNS = (("Fired", 300), ("Hits", 380), ("Kills", 460))


class StatisticsPage(Form):
    """It covers the whole flight, so it finishes indexing first. Opening a row seeks to it."""

    opaque = False

    def __init__(self, playback: Playback, seat: int, on_visit: Callable[[Duel], object]) -> None:
        self.stats: Debrief | None = None
        self._playback, self._seat, self._on_visit = playback, seat, on_visit
        self._duels: ListBox[Duel] = ListBox([], _draw_duel, row_height=50, on_open=self._open)
        scopes = [("This pilot", False), ("Everyone", True)]
        self._everyone = Choice("", scopes, False, lambda _: self._list_duels())
        self._panel = FRect()
        self.verdict, self._verdict_colour = "", theme.MUTED
        super().__init__([self._duels, self._everyone])

    def animating(self) -> bool:
        return self.stats is None

    def update(self, elapsed_s: float) -> None:
        playback = self._playback
        if self.stats is None and playback.playhead.index(_INDEX_BUDGET_S):
            self.stats = debrief(playback.history, playback.setup.catalogue, self._seat)
            self._list_duels()
            score = score_of(playback.history, playback.setup, self._seat)
            time = clock(score.end_tick, TICK_RATE).partition(".")[0]
            self.verdict = f"Mission {score.outcome} in {time}" if score.outcome else time
            self._verdict_colour = _OUTCOME_COLOURS[score.outcome]

    def shortcut(self, event: Event) -> bool:
        closing = is_press(event, "P")
        if closing:
            self.back()
        return closing

    def layout(self, canvas: Canvas) -> None:
        self._panel = panel = FRect((0, 0), _SIZE).move_to(center=canvas.rect.center)
        left = panel.left + 590
        self._everyone.rect = FRect(panel.right - 300, panel.top + 296, 260, 46)
        self._duels.rect = FRect(left, panel.top + 356, panel.right - 40 - left, panel.height - 392)

    def paint(self, canvas: Canvas) -> None:
        panel, playback = self._panel, self._playback
        canvas.box(canvas.rect, theme.SHADE)
        draw_panel(canvas, panel)
        left, y = panel.left + 40, panel.top + 66
        canvas.text(playback.setup.title, (left, y), theme.TITLE.sized(48), max_width=1000)
        if self.stats is None:
            done = playback.playhead.indexed / max(playback.ticks, 1)
            canvas.text(f"Counting: {done:.0%}", panel.center, theme.HEADING, "centre")
            return
        style = theme.HEADING.coloured(self._verdict_colour)
        canvas.text(self.verdict, (panel.right - 40, y), style, "right")
        _draw_tiles(canvas, FRect(left, panel.top + 124, panel.width - 80, 136), self.stats)
        _draw_weapons(canvas, left, panel.top + 320, self.stats)
        canvas.text("Who shot whom", (self._duels.rect.left + 14, panel.top + 320), theme.LABEL)
        if not self._duels.items:
            canvas.text("Nobody", self._duels.rect.move(14, 23).topleft, theme.SMALL)

    def _list_duels(self) -> None:
        duels = self.stats.duels if self.stats else ()
        own = [duel for duel in duels if self._seat in (duel.attacker.seat, duel.victim.seat)]
        self._duels.set_items(duels if self._everyone.value else own)

    def _open(self, duel: Duel) -> None:
        self.back()
        self._on_visit(duel)


def _draw_tiles(canvas: Canvas, box: FRect, stats: Debrief) -> None:
    grade = stats.grades[-1].capitalize() if stats.grades else "–"
    tiles = (
        ("Kills", str(stats.kills)),
        ("Accuracy", "–" if stats.accuracy is None else f"{stats.accuracy:.0%}"),
        ("Damage dealt", f"{stats.damage_dealt:,.0f}"),
        ("Damage taken", f"{stats.damage_taken:,.0f}"),
        ("Jets lost", str(stats.losses)),
        ("Last landing" if len(stats.grades) > 1 else "Landing", grade),
    )
    pitch = (box.width + 12) / len(tiles)
    for index, (caption, value) in enumerate(tiles):
        tile = FRect(box.left + index * pitch, box.top, pitch - 12, box.height)
        canvas.box(tile, theme.WELL, theme.RADIUS)
        style = theme.NUMBER.sized(52 if len(value) < 8 else 34)
        canvas.text(value, (tile.centerx, tile.top + 54), style, "centre")
        canvas.text(caption, (tile.centerx, tile.bottom - 28), theme.LABEL, "centre")


def _draw_weapons(canvas: Canvas, left: float, top: float, stats: Debrief) -> None:
    canvas.text("Weapon", (left, top), theme.LABEL)
    for caption, right in _WEAPON_COLUMNS:
        canvas.text(caption, (left + right + 30, top), theme.LABEL, "right")
    if not stats.weapons:
        canvas.text("None fired", (left, top + 59), theme.SMALL)
    for row, tally in enumerate(stats.weapons[:10]):
        y = top + 59 + 50 * row
        canvas.text(tally.weapon, (left, y), _CELL, max_width=250)
        counts = tally.fired, tally.hits, tally.kills
        for count, (_, right) in zip(counts, _WEAPON_COLUMNS, strict=True):
            canvas.text(f"{count:,}", (left + right + 30, y), _NUMBER, "right")
        canvas.box((left, y + 24, 490, 1), theme.WELL)


def _draw_duel(canvas: Canvas, box: FRect, duel: Duel, selected: bool) -> None:
    x, y = box.left, box.centery
    seconds = clock(duel.tick, TICK_RATE).partition(".")[0]
    canvas.text(seconds, (x + 76, y), _NUMBER.sized(20).coloured(theme.MUTED), "right")
    for party, left in ((duel.attacker, 94), (duel.victim, 346)):
        style = _CELL.sized(21).coloured(SIDE_COLOURS[party.side])
        canvas.text(party.title, (x + left, y), style, max_width=216)
    canvas.lines([(x + 322, y - 6), (x + 329, y), (x + 322, y + 6)], theme.DIM)
    canvas.text(duel.weapon or "Blast or fire", (x + 572, y), theme.SMALL, max_width=160)
    result = "Kill" if duel.killed else f"{duel.hits} hit{'s' * (duel.hits != 1)}"
    colour = theme.WHITE if duel.killed else theme.MUTED
    canvas.text(result, (box.right - 14, y), _NUMBER.sized(21).coloured(colour), "right")
