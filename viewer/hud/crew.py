"""The multiplayer HUD: the scoreboard, the kill feed, and a name under each other jet."""

from pygame import FRect

from sim.events import Kind
from sim.scene import Scene, SeatView
from sim.units import NEVER
from viewer.flat.palette import SIDE_COLOURS
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.gfx.text import Style, Weight
from viewer.hud.context import CAPTION, GLASS, RADIUS, HudContext, draw_emblem, draw_tag

_WIDTH = 330
_ROW = 30
_KILL_FEED_S = 3.5  # A respawn takes longer, so the victim's seat can still be found.
_MAX_KILL_FEED = 3
_NAME = Style(21, theme.WHITE, Weight.MEDIUM)
_FIGURE = Style(21, theme.WHITE, Weight.BOLD, tabular=True)


def are_rivals(scene: Scene) -> bool:
    return len({seat.side for seat in scene.seats}) > 1


def draw_names(hud: HudContext) -> None:
    canvas, scene = hud.canvas, hud.moment.scene
    for seat in scene.seats:
        jet = scene.find(seat.jet)
        if seat is not hud.seat and jet and jet.wrecked_tick == NEVER and not jet.gone:
            x, y = hud.place_of(jet)
            if canvas.rect.collidepoint(x, y):
                below = jet.model.length_m / 2 * hud.zoom_on(jet) + 20
                draw_tag(
                    canvas, _name(scene, seat), (x, y + below), "centre", SIDE_COLOURS[seat.side]
                )


def draw_scoreboard(hud: HudContext, top: float) -> float:
    """Draws on the right under `top`, and returns the y below what it drew."""
    scene = hud.moment.scene
    if len(scene.seats) < 2:
        return top
    panel = FRect(hud.area.right - _WIDTH, top, _WIDTH, scores_height(scene))
    hud.canvas.box(panel, GLASS, RADIUS)
    draw_scores(hud.canvas, panel, scene, hud.seat)
    return _draw_kill_feed(hud, panel.bottom + 8)


def _draw_kill_feed(hud: HudContext, top: float) -> float:
    """Lists kills between other players. `status` lists this seat's own."""
    canvas, scene = hud.canvas, hud.moment.scene
    seats = {seat.jet: seat for seat in scene.seats}
    kills = [
        kill
        for kill in hud.recent(_KILL_FEED_S, Kind.KILL)
        if kill.thing in seats and kill.other in seats.keys() - {kill.thing, hud.seat.jet}
    ]
    for kill in kills[-_MAX_KILL_FEED:]:
        victor, victim = seats[kill.other], seats[kill.thing]
        parts = [
            (canvas.shortened(words, _NAME, _WIDTH / 2), colour)
            for words, colour in (
                (_name(scene, victor), SIDE_COLOURS[victor.side]),
                ("downed", theme.WHITE),
                (_name(scene, victim), SIDE_COLOURS[victim.side]),
            )
        ]
        opacity = hud.opacity(kill, _KILL_FEED_S)
        chip = FRect(0, top, sum(canvas.text_width(it, _NAME) + 8 for it, _ in parts) + 28, 36)
        chip.right = hud.area.right
        canvas.box(chip, theme.faded(GLASS, opacity), 8)
        x = chip.left + 18
        for words, colour in parts:
            style = _NAME.coloured(theme.faded(colour, opacity))
            x += canvas.text(words, (x, chip.centery), style) + 8
        top += 40
    return top


def scores_height(scene: Scene) -> float:
    return _ROW * len(scene.seats) + 52


def draw_scores(canvas: Canvas, box: FRect, scene: Scene, own: SeatView) -> None:
    """Draws a row for each seat, by side and then kills. Opposing sides get totals on top."""
    left, kills_x, lost_x, y = box.left + 22, box.right - 84, box.right - 22, box.top + 24
    canvas.text("Kills", (kills_x, y), CAPTION, "right")
    canvas.text("Lost", (lost_x, y), CAPTION, "right")
    sides = sorted({seat.side for seat in scene.seats}) if are_rivals(scene) else []
    for place, side in enumerate(sides):
        total = sum(seat.kills for seat in scene.seats if seat.side == side)
        draw_emblem(canvas, (left + 5 + 74 * place, y), side, 6, SIDE_COLOURS[side])
        canvas.text(str(total), (left + 22 + 74 * place, y), _FIGURE.coloured(SIDE_COLOURS[side]))
    for seat in sorted(scene.seats, key=lambda each: (each.side, -each.kills)):
        y += _ROW
        style = _NAME.coloured(theme.ACCENT) if seat is own else _NAME
        draw_emblem(canvas, (left + 5, y), seat.side, 5, SIDE_COLOURS[seat.side])
        name = canvas.shortened(_name(scene, seat), style, kills_x - left - 60)
        canvas.text(name, (left + 22, y), style)
        canvas.text(str(seat.kills), (kills_x, y), _FIGURE, "right")
        canvas.text(str(seat.deaths), (lost_x, y), _FIGURE, "right")


def _name(scene: Scene, seat: SeatView) -> str:
    return seat.name or f"Seat {scene.seats.index(seat)}"
