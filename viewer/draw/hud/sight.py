"""Where the gun points, where a bomb would land, and what a missile has locked on to."""

from math import cos, sin

from sim.scene import AirplaneView, ThingView
from sim.weapons.ballistics import impact_point
from viewer.draw import theme
from viewer.draw.hud.board import OUTLINE, Board, draw_stroke

_PIPS_M = 60.0, 90.0, 120.0


def draw_sights(board: Board, jet: ThingView, airplane: AirplaneView) -> None:
    if airplane.gear_wanted:
        return
    _draw_gun_line(board, jet)
    if not 0 <= airplane.selected < len(airplane.pylons):
        return
    mount = airplane.pylons[airplane.selected]
    if mount.weapon is None or not mount.rounds:
        return
    scene = board.moment.scene
    if mount.weapon.dropped:
        x, y, _ = board.moment.pose(jet)
        impact_x, impact_y = impact_point(
            mount.weapon, x, y, jet.vx, jet.vy, scene.weather.air_mps, scene.terrain
        )
        _draw_bomb_sight(board, impact_x, impact_y)
    elif mount.weapon.guided and (target := scene.find(jet.target)):
        _draw_lock(board, target)


def _draw_gun_line(board: Board, jet: ThingView) -> None:
    x, y, angle = board.moment.pose(jet)
    for ahead_m in _PIPS_M:
        pip = board.place(x + ahead_m * cos(angle), y + ahead_m * sin(angle))
        board.canvas.circle(pip, 4, OUTLINE)
        board.canvas.circle(pip, 2.6, theme.WHITE)


def _draw_bomb_sight(board: Board, impact_x: float, impact_y: float) -> None:
    canvas = board.canvas
    x, y = board.place(impact_x, impact_y)
    canvas.circle((x, y), 17, OUTLINE, outline=5)
    canvas.circle((x, y), 16, theme.ACCENT, outline=3)
    canvas.circle((x, y), 3, theme.ACCENT)
    for dx, dy in ((-1, 0), (1, 0), (0, -1)):
        tick = [(x + 20 * dx, y + 20 * dy), (x + 27 * dx, y + 27 * dy)]
        draw_stroke(canvas, tick, theme.ACCENT)


def _draw_lock(board: Board, target: ThingView) -> None:
    x, y = board.place_of(target)
    reach = max(20.0, target.model.half_length_m * board.view.camera.zoom + 6)
    for dx in (-1, 1):
        for dy in (-1, 1):
            across, down = x + dx * reach, y + dy * reach
            corner = [(across - dx * 13, down), (across, down), (across, down - dy * 13)]
            draw_stroke(board.canvas, corner, theme.GOOD)
