"""The two upper corners: objectives on the left; the clock, the score and kills on the right."""

from pygame import FRect

from sim.events import Kind
from sim.units import TICK_RATE
from viewer.flat.palette import SIDE_COLOURS
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas, Point
from viewer.gfx.text import Style, Weight
from viewer.hud import crew, radar, splits
from viewer.hud.context import CAPTION, GLASS, RADIUS, HudContext, draw_emblem

_MAX_OBJECTIVES = 5
_OBJECTIVE = Style(22, theme.WHITE, Weight.MEDIUM)
_FIGURE = Style(26, theme.WHITE, Weight.BOLD)
_KILL = Style(20, theme.WHITE, Weight.MEDIUM)
_KILL_S = 4.0


def draw_objectives(hud: HudContext) -> None:
    canvas = hud.canvas
    shown = [each for each in hud.moment.scene.objectives if each.status != "hidden"]
    while len(shown) > _MAX_OBJECTIVES:  # Drop the oldest finished one first.
        shown.remove(next((each for each in shown if each.status != "active"), shown[-1]))
    if not shown:
        return
    texts = [canvas.wrapped(each.text, _OBJECTIVE, 420)[:2] for each in shown]
    lines = [line for text in texts for line in text]
    width = max((canvas.text_width(line, _OBJECTIVE) for line in lines), default=0)
    panel = FRect(hud.area.left, _top(hud), width + 72, 27 * len(lines) + 7 * len(shown) + 21)
    canvas.box(panel, GLASS, RADIUS)
    y = panel.top + 27.5
    for objective, text in zip(shown, texts, strict=True):
        draw_status(canvas, (panel.left + 28, y), objective.status)
        style = _OBJECTIVE if objective.status == "active" else _OBJECTIVE.coloured(theme.MUTED)
        for line in text:
            canvas.text(line, (panel.left + 50, y), style)
            y += 27
        y += 7


def draw_status(canvas: Canvas, at: Point, status: str) -> None:
    """Draws an objective's icon: a tick, a cross, or the marker that its targets have."""
    x, y = at
    if status == "done":
        canvas.lines([(x - 7, y), (x - 2, y + 5), (x + 7, y - 6)], theme.GOOD, 3)
    elif status == "failed":
        canvas.lines([(x - 6, y - 6), (x + 6, y + 6)], theme.BAD, 3)
        canvas.lines([(x - 6, y + 6), (x + 6, y - 6)], theme.BAD, 3)
    else:
        canvas.polygon([(x - 7, y - 6), (x + 7, y - 6), (x, y + 7)], theme.ACCENT)


def draw_score(hud: HudContext) -> None:
    canvas, seat = hud.canvas, hud.seat
    minutes, seconds = divmod(int(hud.moment.time) // TICK_RATE, 60)
    figures = [("Time", f"{minutes}:{seconds:02}"), ("Kills", str(seat.kills))]
    if seat.lives >= 0:
        figures.append(("Jets", str(seat.lives)))
    widths = [max(52, 15 * len(figure)) + 24 for _, figure in figures]
    panel = FRect(0, _top(hud), sum(widths) + 18, radar.HEIGHT)
    panel.right = hud.area.right
    canvas.box(panel, GLASS, RADIUS)
    x = panel.left + 22
    for (name, figure), width in zip(figures, widths, strict=True):
        canvas.text(name, (x, panel.top + 23), CAPTION)
        canvas.text(figure, (x, panel.top + 50), _FIGURE)
        x += width
    _draw_kills(hud, splits.draw_splits(hud, crew.draw_scoreboard(hud, panel.bottom + 8)))


def _draw_kills(hud: HudContext, top: float) -> None:
    canvas, models = hud.canvas, hud.moment.scene.setup.catalogue.models
    kills = [
        kill
        for kill in hud.recent(_KILL_S, Kind.KILL)
        if kill.other == hud.seat.jet != kill.thing and models[kill.model].domain
    ]
    for kill in kills[:-5:-1]:
        opacity = hud.opacity(kill, _KILL_S)
        title = canvas.shortened(models[kill.model].title, _KILL, 300)
        chip = FRect(0, top, canvas.text_width(title, _KILL) + 58, 36)
        chip.right = hud.area.right
        canvas.box(chip, theme.faded(GLASS, opacity), 8)
        colour = theme.faded(SIDE_COLOURS[kill.side], opacity)
        draw_emblem(canvas, (chip.left + 22, chip.centery), kill.side, 5, colour)
        style = _KILL.coloured(theme.faded(theme.WHITE, opacity))
        canvas.text(title, (chip.left + 40, chip.centery), style)
        top += 40


def _top(hud: HudContext) -> float:
    return hud.area.top + radar.own_row_height(hud.narrow)
