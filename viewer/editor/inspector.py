"""The panel that shows what is selected, and sets its side, name, group, loadout and route."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from flight.editing import pieces
from flight.editing.draft import Draft, Piece, Role
from sim import limits
from sim.setup.catalogue import EMPTY_PYLON
from sim.setup.models import Airframe, Model
from sim.setup.table import plain
from sim.units import NEUTRAL, SIDES
from viewer.editor import selection
from viewer.editor.crib import Crib
from viewer.editor.panel import Action, Chips, Row
from viewer.editor.state import EditorState
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.ui.keyboard import localise_keys
from viewer.ui.widgets import Choice, Label, Slider, TextField, Toggle, Widget

Setter = Callable[[str, Any], None]

_LIVES = [*((str(lives), lives) for lives in (1, 2, 3, 5, 10)), ("Unlimited", "unlimited")]
_EASTWARD = {"east": True, "right": True, "west": False, "left": False}


class _Card(Widget):
    """The selected model's picture and title, with its fault if it has one."""

    height = 104.0

    def __init__(self, desk: EditorState, key: int) -> None:
        super().__init__()
        self._desk, self._key, self.enabled = desk, key, False

    def draw(self, canvas: Canvas, focused: bool) -> None:
        desk, box = self._desk, self.rect
        piece = desk.draft.pieces[self._key]
        model, side = desk.draft.model(piece), SIDES.index(_side_of(desk.draft, piece))
        canvas.box(box, (150, 178, 204, 70), theme.RADIUS)
        size = canvas.pixels((0, 0, 124, 84)).size
        picture = desk.app.renderer.things.portrait(model, side, size)
        canvas.picture(picture, (box.left + 72, box.centery))
        left, width, style = box.left + 146, box.width - 152, theme.HEADING.sized(25)
        canvas.text(canvas.shortened(model.title, style, width), (left, box.top + 28), style)
        fault = next((each.message for each in desk.stage.flaws() if each.piece == self._key), "")
        where = ", ".join(f"{key} {piece.fields[key]:g}" for key in "xy" if key in piece.fields)
        kind = model.type.replace("_", " ").capitalize()
        style = theme.SMALL.sized(18).coloured(theme.BAD if fault else theme.MUTED)
        words = fault or " · ".join(filter(None, (kind, where)))
        canvas.paragraph(words, (left, box.top + 48, width, 52), style)


def inspect(desk: EditorState) -> Iterator[Row]:
    keys = sorted(desk.selection)
    if not keys:
        yield Label("Click a thing, or drag a box round several.")
        yield Crib(desk)
        return

    def put(field: str, value: Any) -> None:
        value = None if value in ("", []) or value is False else value
        draft = desk.draft
        if field == "name":  # Afresh at each letter, so that it may pass through being empty.
            before = desk.revisions.before("set the name")
            desk.change(pieces.renamed(before, keys[0], value or ""), "set the name")
            return
        if field == "side":  # A seat is never neutral, and a tree always is.
            chosen = [key for key in keys if value in _sides_for(draft, draft.pieces[key])]
        else:
            chosen = keys
        desk.change(pieces.with_fields(draft, chosen, **{field: value}), f"set the {field}")

    draft, first = desk.draft, desk.draft.pieces[keys[0]]
    yield _Card(desk, keys[0]) if len(keys) == 1 else Label(f"{len(keys):,} selected", theme.BODY)
    if sides := _sides_for(draft, first):
        options = [(side.title(), side) for side in sides]
        yield Chips(options, _side_of(draft, first), partial(put, "side"))
        eastward = _EASTWARD.get(
            plain(first.fields.get("facing", "")), _side_of(draft, first) != "red"
        )
        facings = [("Faces west", "west"), ("Faces east", "east")]
        yield Chips(facings, facings[eastward][1], partial(put, "facing"))
        for field in ("name", "group")[len(keys) > 1 :]:
            yield _text(first, field, put, limits.MAX_NAME_CHARS)
    if len(keys) == 1:
        yield from _details(desk, keys[0], put)
    yield [
        Action("Duplicate", partial(selection.duplicate, desk), key="Ctrl+D"),
        Action("Delete", partial(selection.delete, desk), key="Del"),
    ]


def can_travel(draft: Draft, piece: Piece) -> bool:
    model = draft.model(piece)
    return piece.role is Role.THING and bool(model.domain and model.speed_mps)


def _details(desk: EditorState, key: int, put: Setter) -> Iterator[Row]:
    draft, piece = desk.draft, desk.draft.pieces[key]
    model, fields = draft.model(piece), piece.fields
    if can_travel(draft, piece):
        route = " ".join(f"{x:g}" for x in fields.get("route", []))
        yield TextField(
            "Route",
            route,
            lambda text: put("route", _places_in(text, draft)),
            placeholder=localise_keys("Ctrl+click the map"),
            limit=240,
            allow="0123456789., ".__contains__,
        )
        yield _text(piece, "orders", put, 120, "such as: attack player")
    if piece.role is Role.SEAT:
        yield Choice(
            "Lives",
            _with_own(_LIVES, fields.get("lives", 1)),
            fields.get("lives", 1),
            partial(put, "lives"),
        )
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
        yield from _airframe(desk, key, model, put)


def _airframe(desk: EditorState, key: int, model: Airframe, put: Setter) -> Iterator[Row]:
    draft, piece = desk.draft, desk.draft.pieces[key]

    def recast(is_seat: bool) -> None:
        desk.change(
            pieces.recast(desk.draft, key, Role.SEAT if is_seat else Role.THING), "set the pilot"
        )
        desk.panel_is_stale = True

    def start_on(airfield: str) -> None:
        desk.change(
            pieces.started_on(desk.draft, key, airfield, desk.selected_places()), "set the start"
        )

    def fit(pylon: int, store: str) -> None:
        loadout[pylon] = store
        put("loadout", list(loadout))

    if model.playable:
        yield Toggle("The player flies it", piece.role is Role.SEAT, recast)
    names = [
        each.fields["name"]
        for each in draft.pieces.values()
        if "name" in each.fields and draft.model(each).type in pieces.AIRFIELD_TYPES
    ]
    on = piece.fields.get("on", "")
    starts = _with_own([("In the air", ""), *((f"On {name}", name) for name in names)], on)
    yield Choice("Starts", starts, on, start_on)
    usual = [weapon.name if weapon else EMPTY_PYLON for weapon in model.loadout]
    loadout = [plain(name) for name in piece.fields.get("loadout", usual)]
    loadout += [EMPTY_PYLON] * (len(usual) - len(loadout))
    stores = [("Empty", EMPTY_PYLON), *((each.title, each.name) for each in _stores(draft, model))]
    for pylon, store in enumerate(loadout):
        yield Choice(f"Pylon {pylon + 1}", _with_own(stores, store), store, partial(fit, pylon))


def _stores(draft: Draft, model: Airframe) -> Sequence[Model]:
    """What a hangar stocks for it or, if none does, whatever any aircraft carries."""
    jets = [each for each in draft.catalogue.models if isinstance(each, Airframe)]
    carried = {store for jet in jets for store in (*jet.stores, *jet.loadout) if store}
    return model.stores or sorted(carried, key=lambda store: store.index)


def _text(piece: Piece, field: str, put: Setter, limit: int, example: str = "") -> TextField:
    return TextField(
        field.title(),
        piece.fields.get(field, ""),
        lambda text: put(field, text.strip()),
        placeholder=example or "None",
        limit=limit,
    )


def _with_own(options: Sequence[tuple[str, Any]], value: object) -> list[tuple[str, Any]]:
    """A file may hold a value that is not on offer."""
    offered = any(value == each for _, each in options)
    return [*options, *([] if offered else [(str(value), value)])]


def _places_in(text: str, draft: Draft) -> list[int]:
    numbers = re.findall(r"\d+(?:\.\d*)?", text)[: limits.MAX_ROUTE_POINTS]
    return [pieces.along(draft, float(number)) for number in numbers]


def _sides_for(draft: Draft, piece: Piece) -> Sequence[str]:
    if piece.role is Role.SEAT:
        return [side for side in SIDES if side != SIDES[NEUTRAL]]
    return SIDES if draft.model(piece).domain else ()


def _side_of(draft: Draft, piece: Piece) -> str:
    usual = "blue" if piece.role is Role.SEAT else "red" if draft.model(piece).domain else "neutral"
    return plain(piece.fields.get("side", usual))
