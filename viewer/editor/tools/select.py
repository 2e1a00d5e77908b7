"""Selecting things by click or box, moving them, and dragging their routes."""

from collections.abc import Callable
from functools import partial

from flight.editing import pieces
from flight.editing.pieces import Place
from sim.limits import MAX_ROUTE_POINTS
from sim.setup.models import INACTIVE_TYPES
from viewer.editor import marks
from viewer.editor.inspector import can_travel, inspect
from viewer.editor.state import EditorState, Pointer, bounds_of
from viewer.editor.tools.base import Rows, Tool
from viewer.editor.tools.place import snap_toggle
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas

_FLAG_GRIPS = 4  # How far over the ground a route's flags fly.


class SelectTool(Tool):
    title = "Select"
    hint = "Click or drag a box to select, and drag to move. Ctrl+click adds to a route."
    icon = (((-9, -14), (11, 3), (1, 4), (6, 14), (1, 4), (-8, 11), (-9, -14)),)

    def __init__(self, desk: EditorState) -> None:
        super().__init__(desk)
        self._start = Pointer(0.0, 0.0)
        self._drag: Callable[[Pointer], None] | None = None  # What the press began.
        self._moved = False
        self._box: tuple[float, float, float, float] | None = None

    def rows(self) -> Rows:
        return [*inspect(self.desk), snap_toggle(self.desk)]

    def press(self, pointer: Pointer) -> None:
        desk = self.desk
        self._start, self._moved, self._drag = pointer, False, None
        key, flag = desk.key_at(pointer), self._flag_at(pointer)
        if pointer.ctrl and self._traveller() is not None:
            self._add_or_remove_flag(pointer, flag)
        elif flag is not None:
            self._drag = partial(self._drag_flag, flag)
        elif key is None:
            desk.select(desk.selection if pointer.shift else frozenset())
            self._drag = partial(self._drag_box, desk.selection)
        elif pointer.shift:
            desk.select(desk.selection ^ {key})
        else:
            desk.select(desk.selection if key in desk.selection else frozenset({key}))
            self._drag = partial(self._drag_things, desk.selected_places())

    def drag(self, pointer: Pointer) -> None:
        travel_m = max(abs(pointer.x - self._start.x), abs(pointer.y - self._start.y))
        self._moved |= travel_m > self.desk.grip_m / 3
        if self._drag and self._moved:
            self._drag(pointer)

    def release(self, pointer: Pointer) -> None:
        self._drag = self._box = None
        self.desk.panel_is_stale = True

    def draw(self, canvas: Canvas) -> None:
        marks.draw_route(canvas, [self.desk.point(*flag) for flag in self._flags()])
        if self._box:
            marks.outline(canvas, self.desk.box(*self._box), theme.WHITE, 0.15)

    def _drag_box(self, already: frozenset[int], pointer: Pointer) -> None:
        """Trees come along only when nothing else is in the box."""
        left, right = sorted((self._start.x, pointer.x))
        bottom, top = sorted((self._start.y, pointer.y))
        self._box = left, bottom, right, top
        things, scenery = set[int](), set[int]()
        for key, thing in self.desk.things_between(left, right):
            _, foot, _, head = bounds_of(thing)
            if left <= thing.x <= right and foot <= top and head >= bottom:
                (scenery if thing.model.type in INACTIVE_TYPES else things).add(key)
        self.desk.select(already | (things | scenery if pointer.ctrl else things or scenery))

    def _drag_things(self, shown: dict[int, Place], pointer: Pointer) -> None:
        desk, by = self.desk, (pointer.x - self._start.x, pointer.y - self._start.y)
        before = desk.revisions.before("move")
        desk.change(pieces.moved(before, shown, by, desk.snap != pointer.shift), "move")

    def _drag_flag(self, flag: int, pointer: Pointer) -> None:
        route = self._route()
        route[flag] = pieces.along(self.desk.draft, pointer.x)
        self._set_route(route)

    def _add_or_remove_flag(self, pointer: Pointer, flag: int | None) -> None:
        route = self._route()
        if flag is not None:
            del route[flag]
        elif len(route) < MAX_ROUTE_POINTS:
            route.append(pieces.along(self.desk.draft, pointer.x))
        self._set_route(route)

    def _traveller(self) -> int | None:
        """The selected piece, if there is just one and it can follow a route."""
        keys, draft = list(self.desk.selection), self.desk.draft
        return keys[0] if len(keys) == 1 and can_travel(draft, draft.pieces[keys[0]]) else None

    def _route(self) -> list[float]:
        key = self._traveller()
        return [] if key is None else list(self.desk.draft.pieces[key].fields.get("route", []))

    def _set_route(self, route: list[float]) -> None:
        draft = pieces.with_fields(self.desk.draft, self.desk.selection, route=route or None)
        self.desk.change(draft, "change the route")

    def _flags(self) -> list[Place]:
        if not (route := self._route()):
            return []
        desk, terrain = self.desk, self.desk.showing.scene().terrain
        cruise_y = desk.draft.pieces[min(desk.selection)].fields.get("y", 0.0)
        return [(x, max(terrain.surface(x), cruise_y) + _FLAG_GRIPS * desk.grip_m) for x in route]

    def _flag_at(self, pointer: Pointer) -> int | None:
        for number, (x, y) in enumerate(self._flags()):
            if max(abs(x - pointer.x), abs(y - pointer.y)) < 1.3 * self.desk.grip_m:
                return number
        return None
