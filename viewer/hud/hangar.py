"""The hangar panel: the jet, its pylons and its weight. Live play puts widgets in its slots."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from pygame import FRect

from sim.phases import Phase
from sim.scene import AirplaneView, ThingView
from sim.setup.models import Airframe, Weapon
from sim.units import AIR, GROUND, SEA, UNDERSEA
from viewer.flat.sprites.painter import ThingPainter
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.hud.context import CAPTION, draw_bar

IN_HANGAR = (Phase.DIALOG, Phase.LOADOUT)
CHOICES = {Phase.DIALOG: ("Take off", "Change loadout"), Phase.LOADOUT: ("Take off", "Back")}

Stores = Sequence[Weapon | None]

_WIDTH, _PADDING, _ROW, _HEAD, _WEIGHT = 760, 32, 58, 128, 84
_DOMAINS = {AIR: "aircraft", GROUND: "ground", SEA: "ships", UNDERSEA: "submarines"}


class HangarLayout(NamedTuple):
    panel: FRect
    pylons: list[FRect]
    weight: FRect
    buttons: FRect


def lay_out(area: FRect, pylons: int) -> HangarLayout:
    """Places the panel at the top, clear of the deck. The dialog is the panel with no pylons."""
    weight = _WEIGHT if pylons else 0
    panel = FRect(0, 0, _WIDTH, _HEAD + pylons * _ROW + weight + _ROW + _PADDING)
    panel.midtop = area.centerx, area.top + (116 if area.width > area.height else 340)
    left, top, width = panel.left + _PADDING, panel.top + _HEAD, _WIDTH - 2 * _PADDING
    rows = [FRect(left, top + index * _ROW, width, _ROW - 6) for index in range(pylons)]
    top += pylons * _ROW
    return HangarLayout(
        panel, rows, FRect(left, top, width, weight), FRect(left, top + weight, width, _ROW)
    )


def sheet_for(area: FRect, airplane: AirplaneView) -> HangarLayout:
    return lay_out(area, len(airplane.pylons) if airplane.phase is Phase.LOADOUT else 0)


def draw_sheet(
    canvas: Canvas, sheet: HangarLayout, things: ThingPainter, jet: ThingView, note: str = ""
) -> None:
    panel, model = sheet.panel, jet.model
    canvas.box(panel, theme.PANEL, 16)
    title = "Loadout" if sheet.pylons else "Ready to fly"
    canvas.text(title, (panel.left + _PADDING, panel.top + 48), theme.HEADING)
    detail = note or (model.title if sheet.pylons else "Repaired, refuelled and rearmed")
    canvas.text(detail, (panel.left + _PADDING, panel.top + 86), theme.SMALL)
    slot = FRect(panel.right - _PADDING - 240, panel.top + 22, 240, 84)
    stores = [mount.weapon for mount in jet.airplane.pylons] if jet.airplane else []
    canvas.picture(things.portrait(model, jet.side, canvas.pixels(slot).size, stores), slot.center)
    if sheet.pylons and isinstance(model, Airframe):
        draw_weight(canvas, sheet.weight, model, stores)


def draw_choices(canvas: Canvas, sheet: HangarLayout, airplane: AirplaneView) -> None:
    """Draws the pilot's choices in a replay, in place of the widgets."""
    for number, (slot, mount) in enumerate(zip(sheet.pylons, airplane.pylons, strict=False), 1):
        canvas.box(slot, theme.WELL, theme.RADIUS)
        canvas.text(f"Pylon {number}", (slot.left + 22, slot.centery), theme.CONTROL)
        canvas.text(
            store_title(mount.weapon), (slot.right - 22, slot.centery), theme.CONTROL, "right"
        )
    for index, label in enumerate(CHOICES[airplane.phase]):
        slot = FRect(*sheet.buttons.topleft, sheet.buttons.width / 2 - 6, sheet.buttons.height)
        slot.x += index * (slot.width + 12)
        canvas.box(slot, theme.WELL, theme.RADIUS)
        canvas.text(label, slot.center, theme.CONTROL, "centre")


def draw_weight(canvas: Canvas, box: FRect, jet: Airframe, stores: Stores) -> None:
    clean_kg = jet.mass_kg + jet.fuel_kg
    stores_kg = sum(map(_store_kg, stores))
    most_kg = len(stores) * max(map(_store_kg, jet.stores), default=0.0)
    stall = sqrt(1 + stores_kg / clean_kg) - 1
    y = box.top + 26
    width = canvas.text("Weight", (box.left, y), CAPTION)
    canvas.text(
        f"{clean_kg + stores_kg:,.0f} kg", (box.left + width + 12, y), theme.NUMBER.sized(24)
    )
    cost = f"Stores {stores_kg:,.0f} kg · stall speed +{stall:.0%}"
    canvas.text(cost, (box.right, y), theme.SMALL, "right")
    draw_bar(canvas, (box.left, y + 24, box.width, 6), stores_kg / (most_kg or 1), theme.ACCENT)


def store_title(weapon: Weapon | None) -> str:
    return f"{weapon.title}  × {weapon.rounds}" if weapon else "Empty"


def store_purpose(weapon: Weapon | None) -> str:
    if weapon is None:
        return "An empty pylon weighs nothing"
    targets = ", ".join(name for domain, name in _DOMAINS.items() if weapon.targets & domain)
    return f"{_store_kg(weapon):,.0f} kg" + (f" · against {targets}" if targets else "")


def _store_kg(weapon: Weapon | None) -> float:
    return weapon.mass_kg * int(weapon.rounds) if weapon else 0.0
