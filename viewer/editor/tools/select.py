"""Selecting things by click or box, moving them, and dragging their routes."""

from collections.abc import Callable
from functools import partial

from flight.editing import entities
from flight.editing.entities import Position
from flight.editing.properties import can_have_route
from sim.limits import MAX_ROUTE_POINTS
from viewer.editor import overlay
from viewer.editor.inspector import inspect
from viewer.editor.state import EditorState, Pointer
from viewer.editor.tools.base import Rows, Tool
from viewer.editor.tools.place import snap_toggle
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas

_FLAG_HEIGHT = 4  # The height of a route's flags over the ground, in pick radii.


class SelectTool(Tool):
    title = "Select"
    hint = "Click or drag a box to select, and drag to move. Ctrl+click adds to a route."
    icon = (((-9, -14), (11, 3), (1, 4), (6, 14), (1, 4), (-8, 11), (-9, -14)),)

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self._start = Pointer(0.0, 0.0)
        self._drag: Callable[[Pointer], None] | None = None  # The handler of the current drag.
        self._moved = False
        self._box: tuple[float, float, float, float] | None = None

    def rows(self) -> Rows:
        return [*inspect(self.state), snap_toggle(self.state)]

    def press(self, pointer: Pointer) -> None:
        state = self.state
        self._start, self._moved, self._drag = pointer, False, None
        key, flag = state.key_at(*pointer.place, state.pick_radius_m / 2), self._flag_at(pointer)
        if pointer.ctrl and self._route_key() is not None:
            self._add_or_remove_flag(pointer, flag)
        elif flag is not None:
            self._drag = partial(self._drag_flag, flag)
        elif key is None:
            state.select(state.selection if pointer.shift else frozenset())
            self._drag = partial(self._drag_box, state.selection)
        elif pointer.shift:
            state.select(state.selection ^ {key})
        else:
            state.select(state.selection if key in state.selection else frozenset({key}))
            self._drag = partial(self._drag_things, state.selected_places())

    def drag(self, pointer: Pointer) -> None:
        travel_m = max(abs(pointer.x - self._start.x), abs(pointer.y - self._start.y))
        self._moved |= travel_m > self.state.pick_radius_m / 3
        if self._drag and self._moved:
            self._drag(pointer)

    def release(self, pointer: Pointer) -> None:
        self._drag = self._box = None
        self.state.panel_is_stale = True

    def draw(self, canvas: Canvas) -> None:
        overlay.draw_route(canvas, [self.state.point(*flag) for flag in self._flags()])
        if self._box:
            overlay.draw_outline(canvas, self.state.box(*self._box), theme.WHITE, 0.15)

    def _drag_box(self, already: frozenset[int], pointer: Pointer) -> None:
        left, right = sorted((self._start.x, pointer.x))
        bottom, top = sorted((self._start.y, pointer.y))
        self._box = left, bottom, right, top
        self.state.select(already | self.state.keys_in(self._box, with_trees=pointer.ctrl))

    def _drag_things(self, shown: dict[int, Position], pointer: Pointer) -> None:
        state, by = self.state, (pointer.x - self._start.x, pointer.y - self._start.y)
        before = state.undo_stack.before("move")
        state.change(entities.moved(before, shown, by, state.snap != pointer.shift), "move")

    def _drag_flag(self, flag: int, pointer: Pointer) -> None:
        route = self._route()
        route[flag] = entities.clamp_x(self.state.draft, pointer.x)
        self._set_route(route)

    def _add_or_remove_flag(self, pointer: Pointer, flag: int | None) -> None:
        route = self._route()
        if flag is not None:
            del route[flag]
        elif len(route) < MAX_ROUTE_POINTS:
            route.append(entities.clamp_x(self.state.draft, pointer.x))
        self._set_route(route)

    def _route_key(self) -> int | None:
        """The selected entity, if there is just one and it can follow a route."""
        keys, draft = list(self.state.selection), self.state.draft
        return (
            keys[0] if len(keys) == 1 and can_have_route(draft, draft.entities[keys[0]]) else None
        )

    def _route(self) -> list[float]:
        key = self._route_key()
        return [] if key is None else list(self.state.draft.entities[key].fields.get("route", []))

    def _set_route(self, route: list[float]) -> None:
        draft = entities.with_fields(self.state.draft, self.state.selection, route=route or None)
        self.state.change(draft, "change the route")

    def _flags(self) -> list[Position]:
        if not (route := self._route()):
            return []
        state, terrain = self.state, self.state.source.scene().terrain
        cruise_y = state.draft.entities[min(state.selection)].fields.get("y", 0.0)
        return [
            (x, max(terrain.surface(x), cruise_y) + _FLAG_HEIGHT * state.pick_radius_m)
            for x in route
        ]

    def _flag_at(self, pointer: Pointer) -> int | None:
        for number, (x, y) in enumerate(self._flags()):
            if max(abs(x - pointer.x), abs(y - pointer.y)) < 1.3 * self.state.pick_radius_m:
                return number
        return None
