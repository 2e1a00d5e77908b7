"""The panel that shows what is selected, and sets its side, name, group, loadout and route."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from flight.editing import entities, properties
from flight.editing.draft import Entity, Role
from sim import limits
from sim.setup.catalogue import EMPTY_PYLON
from sim.setup.models import Airframe
from sim.units import SIDES
from viewer.editor.palette import CARD_COLOUR
from viewer.editor.shortcut_help import ShortcutHelp
from viewer.editor.state import EditorState
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.ui.keyboard import localise_keys
from viewer.ui.widgets import (
    Choice,
    Label,
    RadioGroup,
    Row,
    Slider,
    TextField,
    Toggle,
    ToolButton,
    Widget,
)

Setter = Callable[[str, Any], None]

_LIVES = [*((str(lives), lives) for lives in (1, 2, 3, 5, 10)), ("Unlimited", "unlimited")]


class _ModelCard(Widget):
    """The selected model's picture and title, with its fault if it has one."""

    height = 104.0

    def __init__(self, state: EditorState, key: int) -> None:
        super().__init__()
        self._state, self._key, self.enabled = state, key, False

    def draw(self, canvas: Canvas, focused: bool) -> None:
        state, box = self._state, self.rect
        entity = state.draft.entities[self._key]
        model, side = (
            state.draft.model(entity),
            SIDES.index(properties.side_of(state.draft, entity)),
        )
        canvas.box(box, CARD_COLOUR, theme.RADIUS)
        size = canvas.pixels((0, 0, 124, 84)).size
        picture = state.app.renderer.things.portrait(model, side, size)
        canvas.picture(picture, (box.left + 72, box.centery))
        left, width, style = box.left + 146, box.width - 152, theme.HEADING.sized(25)
        canvas.text(canvas.shortened(model.title, style, width), (left, box.top + 28), style)
        fault = next(
            (each.message for each in state.preview.faults() if each.entity == self._key), ""
        )
        where = ", ".join(f"{key} {entity.fields[key]:g}" for key in "xy" if key in entity.fields)
        kind = model.type.replace("_", " ").capitalize()
        style = theme.SMALL.sized(18).coloured(theme.BAD if fault else theme.MUTED)
        words = fault or " · ".join(filter(None, (kind, where)))
        canvas.paragraph(words, (left, box.top + 48, width, 52), style)


def inspect(state: EditorState) -> Iterator[Row]:
    keys = sorted(state.selection)
    if not keys:
        yield Label("Click a thing, or drag a box round several.")
        yield ShortcutHelp(state)
        return

    draft, first, put = state.draft, state.draft.entities[keys[0]], state.set_field
    yield (
        _ModelCard(state, keys[0])
        if len(keys) == 1
        else Label(f"{len(keys):,} selected", theme.BODY)
    )
    if sides := properties.sides_for(draft, first):
        options = [(side.title(), side) for side in sides]
        yield RadioGroup(options, properties.side_of(draft, first), partial(put, "side"))
        facings = [("Faces west", "west"), ("Faces east", "east")]
        yield RadioGroup(facings, properties.facing_of(draft, first), partial(put, "facing"))
        for field in ("name", "group")[len(keys) > 1 :]:
            yield _text(first, field, put, limits.MAX_NAME_CHARS)
    if len(keys) == 1:
        yield from _details(state, keys[0], put)
    yield [
        ToolButton("Duplicate", state.duplicate, key="Ctrl+D"),
        ToolButton("Delete", state.delete, key="Del"),
    ]


def _details(state: EditorState, key: int, put: Setter) -> Iterator[Row]:
    draft, entity = state.draft, state.draft.entities[key]
    model, fields = draft.model(entity), entity.fields
    if properties.can_have_route(draft, entity):
        route = " ".join(f"{x:g}" for x in fields.get("route", []))
        yield TextField(
            "Route",
            route,
            lambda text: put("route", properties.parse_route(text, draft)),
            placeholder=localise_keys("Ctrl+click the map"),
            limit=240,
            allow="0123456789., ".__contains__,
        )
        yield _text(entity, "orders", put, 120, "such as: attack player")
    if entity.role is Role.SEAT:
        lives = fields.get("lives", 1)
        yield Choice("Lives", _including(_LIVES, lives), lives, partial(put, "lives"))
    elif model.domain:
        count = fields.get("count", 1)
        yield Slider(
            "In a row",
            count,
            lambda count: put("count", count > 1 and int(count)),
            low=1,
            high=max(12, count),
            step=1,
            show="{:.0f}".format,
        )
        yield Toggle("Waits for a spawn", fields.get("reserve", False), partial(put, "reserve"))
    if isinstance(model, Airframe):
        yield from _airframe(state, key, model, put)


def _airframe(state: EditorState, key: int, model: Airframe, put: Setter) -> Iterator[Row]:
    draft, entity = state.draft, state.draft.entities[key]

    def set_pilot(is_player: bool) -> None:
        role = Role.SEAT if is_player else Role.THING
        state.change(entities.with_role(state.draft, key, role), "set the pilot")
        state.panel_is_stale = True

    def start_on(airfield: str) -> None:
        started = entities.started_on(state.draft, key, airfield, state.selected_places())
        state.change(started, "set the start")

    def fit(pylon: int, store: str) -> None:
        loadout[pylon] = store
        put("loadout", list(loadout))

    if model.playable:
        yield Toggle("The player flies it", entity.role is Role.SEAT, set_pilot)
    on = entity.fields.get("on", "")
    starts = _including(
        [("In the air", ""), *((f"On {name}", name) for name in properties.airfield_names(draft))],
        on,
    )
    yield Choice("Starts", starts, on, start_on)
    loadout = properties.loadout_of(entity, model)
    stores = [
        ("Empty", EMPTY_PYLON),
        *((each.title, each.name) for each in properties.stores_for(draft, model)),
    ]
    for pylon, store in enumerate(loadout):
        yield Choice(f"Pylon {pylon + 1}", _including(stores, store), store, partial(fit, pylon))


def _text(entity: Entity, field: str, put: Setter, limit: int, example: str = "") -> TextField:
    return TextField(
        field.title(),
        entity.fields.get(field, ""),
        lambda text: put(field, text.strip()),
        placeholder=example or "None",
        limit=limit,
    )


def _including(options: Sequence[tuple[str, Any]], value: object) -> list[tuple[str, Any]]:
    """Adds the value to the options, because a file may hold one that is not among them."""
    offered = any(value == each for _, each in options)
    return [*options, *([] if offered else [(str(value), value)])]
