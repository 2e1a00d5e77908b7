"""The lower corners of the HUD: flight gauges on the left, and weapons on the right."""

from math import hypot

from pygame import FRect

from sim.scene import AirplaneView, MountView, ThingView
from viewer.gfx import theme
from viewer.gfx.text import Colour, Style, Weight
from viewer.hud.context import CAPTION, GLASS, IN_CONTROL, RADIUS, HudContext, draw_bar

WIDTH, HEIGHT = 508, 88
LOW_FUEL = 0.15

_PADDING = 20
_BIG = Style(42, theme.WHITE, Weight.BOLD, tabular=True)
_UNIT = Style(19, CAPTION.colour, Weight.MEDIUM)
_STORE = Style(26, theme.WHITE, Weight.BOLD)
_COUNT = Style(24, theme.WHITE, Weight.BOLD)


def draw_flight(hud: HudContext, jet: ThingView, airplane: AirplaneView) -> None:
    canvas = hud.canvas
    panel = FRect(hud.area.left, hud.area.bottom - HEIGHT, WIDTH, HEIGHT)
    canvas.box(panel, GLASS, RADIUS)

    speed_mps = hypot(jet.vx, jet.vy)
    slow = airplane.phase in IN_CONTROL and speed_mps < 1.1 * airplane.stall_mps
    readings = (
        ("Speed", speed_mps, "m/s", theme.BAD if slow else theme.WHITE),
        ("Height", max(0.0, jet.y), "m", theme.WHITE),
    )
    for index, (name, value, unit, colour) in enumerate(readings):
        x = panel.left + _PADDING + index * 130
        canvas.text(name, (x, panel.top + 21), CAPTION)
        width = canvas.text(f"{value:.0f}", (x, panel.top + 56), _BIG.coloured(colour))
        canvas.text(unit, (x + width + 4, panel.top + 64), _UNIT)
    if airplane.phase in IN_CONTROL:
        _draw_lamps(hud, airplane, panel)

    bars = (
        ("Burner", 1.0, theme.ACCENT)
        if airplane.afterburner
        else ("Throttle", airplane.throttle, theme.WHITE),
        ("Fuel", airplane.fuel, _level_colour(airplane.fuel, LOW_FUEL)),
        ("Airframe", jet.health, _level_colour(jet.health, 0.3)),
    )
    for index, (name, share, tint) in enumerate(bars):
        x, y = panel.right - _PADDING - 80, panel.top + 21 + 23 * index
        caption = CAPTION if tint == theme.WHITE else CAPTION.coloured(tint)
        canvas.text(name, (x - 8, y), caption, "right")
        draw_bar(canvas, (x, y - 3, 80, 6), share, tint)


def draw_stores(hud: HudContext, airplane: AirplaneView) -> None:
    canvas = hud.canvas
    panel = FRect(hud.area.right - WIDTH, hud.area.bottom - HEIGHT, WIDTH, HEIGHT)
    canvas.box(panel, GLASS, RADIUS)
    inner = FRect(panel.left + _PADDING, panel.top, 316, HEIGHT)

    pylons = airplane.pylons
    chosen = pylons[airplane.selected] if 0 <= airplane.selected < len(pylons) else None
    weapon = chosen.weapon if chosen else None
    rounds = sum(mount.rounds for mount in pylons if weapon and mount.weapon is weapon)
    colour = theme.ACCENT if rounds else theme.MUTED
    name = canvas.shortened(weapon.title if weapon else "No stores", _STORE, inner.width - 44)
    canvas.text(name, (inner.left, panel.top + 29), _STORE if rounds else _STORE.coloured(colour))
    if weapon:
        count = _STORE.sized(30).coloured(colour)
        canvas.text(str(rounds), (inner.right, panel.top + 29), count, "right")

    pitch = (inner.width + 12) / max(1, len(pylons))
    for index, mount in enumerate(pylons):
        slot = FRect(inner.left + index * pitch, panel.top + 59, pitch - 12, 10)
        _draw_pylon(hud, slot, mount, theme.ACCENT if mount is chosen else theme.WHITE)

    gun = sum(mount.rounds for mount in airplane.guns)
    for index, (name, left) in enumerate((("Gun", gun), ("Flares", airplane.flares))):
        y = panel.top + 29 + 33 * index
        canvas.text(name, (inner.right + 30, y), CAPTION)
        style = _COUNT if left else _COUNT.coloured(theme.BAD)
        canvas.text(str(left), (panel.right - _PADDING, y), style, "right")
    canvas.box((inner.right + 15, panel.top + 16, 1, HEIGHT - 32), theme.RULE)


def _draw_pylon(hud: HudContext, slot: FRect, mount: MountView, colour: Colour) -> None:
    """Draws a pip for each round, or a bar if there are too many to count."""
    full = int(mount.weapon.rounds) if mount.weapon else 0
    if not 0 < full <= slot.width / 12:
        hud.canvas.box(slot, theme.RULE if full else theme.WELL, 3)
        if full and mount.rounds:
            width = slot.width * min(1.0, mount.rounds / full)
            hud.canvas.box((*slot.topleft, width, slot.height), colour, 3)
        return
    pitch = (slot.width + 3) / full
    for index in range(full):
        pip = slot.left + index * pitch, slot.top, pitch - 3, slot.height
        hud.canvas.box(pip, colour if index < mount.rounds else theme.RULE, 3)


def _draw_lamps(hud: HudContext, airplane: AirplaneView, panel: FRect) -> None:
    gear = theme.GOOD if airplane.gear >= 1 else theme.ACCENT
    lamps = ("Gear", gear, airplane.gear > 0), ("Brake", theme.ACCENT, airplane.airbrake)
    lamp = FRect(panel.left, panel.top - 36, 76, 28)
    for name, colour, lit in lamps:
        if lit:
            hud.canvas.box(lamp, colour, 7)
            style = CAPTION.coloured(theme.NIGHT)
            hud.canvas.text(name, (lamp.centerx + 1, lamp.centery), style, "centre")
            lamp.x += lamp.width + 8


def _level_colour(share: float, low: float) -> Colour:
    return theme.BAD if share < low else theme.ACCENT if share < 2 * low else theme.WHITE
