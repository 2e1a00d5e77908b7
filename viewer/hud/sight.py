"""Where the gun points, where a bomb would land, and what a missile has locked on to."""

from math import ceil, cos, sin

from sim.scene import AirplaneView, ThingView
from sim.setup.models import Weapon
from sim.units import GROUND, NEUTRAL, SEA
from sim.weapons.ballistics import impact_point
from viewer.gfx import theme
from viewer.gfx.canvas import Point
from viewer.hud import gauges
from viewer.hud.context import OUTLINE, HudContext, draw_stroke, draw_tag

_PIPS_M = 60.0, 90.0, 120.0
_COUNTDOWN_S = 3.0
_MIN_CLOSING_MPS = 20.0
_EDGE = 50


def draw_sights(hud: HudContext, jet: ThingView, airplane: AirplaneView) -> Point | None:
    """Returns where the bomb sight is, if it shows."""
    if airplane.gear_wanted:
        return None
    if hud.keys:
        _draw_gun_line(hud, jet)
    if not 0 <= airplane.selected < len(airplane.pylons):
        return None
    mount = airplane.pylons[airplane.selected]
    if mount.weapon is None or not mount.rounds:
        return None
    scene = hud.moment.scene
    if mount.weapon.dropped:
        x, y, _ = hud.moment.pose(jet)
        impact_x, impact_y = impact_point(
            mount.weapon, x, y, jet.vx, jet.vy, scene.weather.air_mps, scene.terrain
        )
        wait_s = _release_wait_s(hud, jet, mount.weapon, impact_x)
        if wait_s is not None and hud.keys:
            _draw_countdown(hud, jet, wait_s)
        return _draw_bomb_sight(hud, impact_x, impact_y, wait_s)
    if mount.weapon.guided and (target := scene.find(jet.target)):
        _draw_lock(hud, target)
    return None


def _draw_gun_line(hud: HudContext, jet: ThingView) -> None:
    x, y, angle = hud.moment.pose(jet)
    for ahead_m in _PIPS_M:
        pip = hud.place(x + ahead_m * cos(angle), y + ahead_m * sin(angle))
        hud.canvas.circle(pip, 4, OUTLINE)
        hud.canvas.circle(pip, 2.6, theme.WHITE)


def _release_wait_s(
    hud: HudContext, jet: ThingView, weapon: Weapon, impact_x: float
) -> float | None:
    """Returns the seconds until the sight is on the next target: 0 if it is, None if that is far.

    The mission's targets come before other enemies.
    """
    if abs(jet.vx) < _MIN_CLOSING_MPS:
        return None
    enemies = (each for each in hud.moment.scene.things if each.side not in (jet.side, NEUTRAL))
    for targets in (hud.goals, enemies):
        waits_s = []
        for target in targets:
            if target.domain in (GROUND, SEA) and target.side != jet.side:
                reach_s = (target.model.half_length_m + weapon.blast_m / 2) / abs(jet.vx)
                wait_s = (target.x - impact_x) / jet.vx
                if -reach_s < wait_s < _COUNTDOWN_S + reach_s:
                    waits_s.append(max(wait_s - reach_s, 0.0))
        if waits_s:
            return min(waits_s)
    return None


def _draw_countdown(hud: HudContext, jet: ThingView, wait_s: float) -> None:
    """Draws under the jet, because that is where the pilot is looking."""
    x, y = hud.place_of(jet)
    words = f"Release in {ceil(wait_s)}" if wait_s else "Release"
    draw_tag(hud.canvas, words, (x, y + 64), "centre", theme.ACCENT if wait_s else theme.GOOD)


def _draw_bomb_sight(
    hud: HudContext, impact_x: float, impact_y: float, wait_s: float | None
) -> Point | None:
    """A bomb often lands off screen, so the sight is clamped to the edge of the picture.

    A second ring closes on the sight as it nears a target.
    """
    canvas, (x, y) = hud.canvas, hud.place(impact_x, impact_y)
    if not canvas.rect.inflate(-2 * _EDGE, -2 * _EDGE).collidepoint(x, y):
        if wait_s is None:
            return None
        x = min(max(x, _EDGE), canvas.rect.right - _EDGE)
        y = min(max(y, _EDGE), hud.area.bottom - gauges.HEIGHT - _EDGE / 2)
    colour = theme.GOOD if wait_s == 0 else theme.ACCENT
    canvas.circle((x, y), 17, OUTLINE, outline=5)
    canvas.circle((x, y), 16, colour, outline=3)
    canvas.circle((x, y), 3, colour)
    for dx, dy in ((-1, 0), (1, 0), (0, -1)):
        draw_stroke(canvas, [(x + 20 * dx, y + 20 * dy), (x + 27 * dx, y + 27 * dy)], colour)
    if wait_s:
        canvas.circle((x, y), round(17 + 44 * wait_s / _COUNTDOWN_S), theme.WHITE, outline=2.5)
    return x, y


def _draw_lock(hud: HudContext, target: ThingView) -> None:
    x, y = hud.place_of(target)
    reach = max(20.0, target.model.half_length_m * hud.zoom_on(target) + 6)
    for dx in (-1, 1):
        for dy in (-1, 1):
            across, down = x + dx * reach, y + dy * reach
            corner = [(across - dx * 13, down), (across, down), (across, down - dy * 13)]
            draw_stroke(hud.canvas, corner, theme.GOOD)
