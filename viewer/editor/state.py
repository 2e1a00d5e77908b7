"""What the editor's tools share: the draft, the selection, and the map as it is on screen."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Protocol

from pygame import FRect

from flight.editing.draft import Draft, Entity
from flight.editing.entities import Position
from flight.editing.preview import Preview
from flight.undo import UndoStack
from replay import ReplayError
from sim.scene import Scene, ThingView
from sim.setup.models import INACTIVE_TYPES
from viewer.camera.view import Camera, View
from viewer.gfx.canvas import Point
from viewer.screens.app import App
from viewer.ui.widgets.shortcuts import Shortcuts

_PICK_RADIUS = 12  # How near the pointer must come to a handle, in canvas units.

_MAX_THING_LENGTH_M = 400.0


class SceneSource(Protocol):
    """A draft made visible: on the preview, or in flight."""

    def scene(self) -> Scene: ...

    def key_of(self, thing: int) -> int | None: ...


@dataclass(frozen=True)
class Pointer:
    """The mouse, in the world's metres."""

    x: float
    y: float
    shift: bool = False
    ctrl: bool = False

    @property
    def place(self) -> Position:
        return self.x, self.y


class EditorState:
    """`follow` is told of each new draft. Points are in canvas units from the map's corner."""

    def __init__(self, app: App, undo_stack: UndoStack[Draft], camera: Camera) -> None:
        self.app = app
        self.undo_stack = undo_stack
        self.preview = Preview(undo_stack.current)
        self.source: SceneSource = self.preview
        self.follow: Callable[[Draft], None] = self.preview.show
        self.view = View(camera, 1280, 720)
        self.pointer: Pointer | None = None  # While it is over the map.
        self.selection: frozenset[int] = frozenset()
        self.clipboard: list[Entity] = []
        self.snap = True
        self.panel_is_stale = True
        self.shortcuts: Callable[[], Shortcuts] = dict  # Those of the screen that shows it.

    @property
    def draft(self) -> Draft:
        return self.undo_stack.current

    @property
    def in_flight(self) -> bool:
        return self.source is not self.preview

    @property
    def pick_radius_m(self) -> float:
        return _PICK_RADIUS * self.app.window.unit / self.view.scale

    def change(self, draft: Draft, label: str) -> None:
        self.undo_stack.change(draft, label)
        self.refresh()

    def refresh(self) -> None:
        self.follow(self.draft)
        self.select(frozenset(self.draft.entities.keys() & self.selection))
        self.app.window.redraw()

    def select(self, keys: frozenset[int]) -> None:
        self.panel_is_stale |= keys != self.selection
        self.selection = keys

    @contextmanager
    def error_notice(self) -> Iterator[None]:
        """Turns a change that cannot be made into a notice."""
        try:
            yield
        except ReplayError as error:
            self.notify(str(error))
            self.panel_is_stale = True

    def notify(self, message: str) -> None:
        self.app.window.notify(message[:1].upper() + message[1:])

    def set_camera(self, camera: Camera) -> None:
        self.view = View(camera, self.view.width, self.view.height)

    def point(self, x: float, y: float) -> Point:
        column, row = self.view.to_screen(x, y)
        return column / self.app.window.unit, row / self.app.window.unit

    def box(self, left: float, bottom: float, right: float, top: float) -> FRect:
        (x0, y0), (x1, y1) = self.point(left, top), self.point(right, bottom)
        return FRect(x0, y0, x1 - x0, y1 - y0)

    def things_between(self, left_x: float, right_x: float) -> Iterator[tuple[int, ThingView]]:
        """Those that stand for an entity and may reach in there, each with its key."""
        scene, entities = self.source.scene(), self.draft.entities
        left, right = left_x - _MAX_THING_LENGTH_M, right_x + _MAX_THING_LENGTH_M
        active = [thing for thing in scene.things if left <= thing.x <= right]
        for thing in [*active, *scene.inactive(left_x - 20.0, right_x + 20.0)]:
            if (key := self.source.key_of(thing.id)) is not None and key in entities:
                yield key, thing

    def key_at(self, pointer: Pointer) -> int | None:
        """Of all under the pointer the smallest wins, so that a jet can be picked off its deck."""
        slack_m, found = self.pick_radius_m / 2, []
        for key, thing in self.things_between(pointer.x - slack_m, pointer.x + slack_m):
            left, bottom, right, top = bounds_of(thing)
            outside_m = max(
                left - pointer.x, pointer.x - right, bottom - pointer.y, pointer.y - top
            )
            if outside_m <= slack_m:
                found.append((not thing.domain, outside_m > 0, right - left, outside_m, key))
        return min(found)[-1] if found else None

    def selected_things(self, left_x: float, right_x: float) -> list[tuple[int, ThingView]]:
        """The trees are many, so they are looked through only if one is selected."""
        scene, draft, key_of = self.source.scene(), self.draft, self.source.key_of
        things = scene.things if self.selection else []
        if any(draft.model(draft.entities[key]).type in INACTIVE_TYPES for key in self.selection):
            things = [*things, *scene.inactive(left_x, right_x)]
        keyed = ((key_of(thing.id), thing) for thing in things)
        return [(key, thing) for key, thing in keyed if key is not None and key in self.selection]

    def selected_places(self) -> dict[int, Position]:
        """Where the first thing of each selected entity is shown."""
        places: dict[int, Position] = {}
        for key, thing in self.selected_things(0.0, self.draft.length_m):
            places.setdefault(key, (thing.x, thing.y))
        return places


def bounds_of(thing: ThingView) -> tuple[float, float, float, float]:
    """Left, bottom, right and top."""
    model = thing.model
    half_m, y = max(model.half_height_m, model.height_m / 2), thing.y + model.centre_m
    return thing.x - model.length_m / 2, y - half_m, thing.x + model.length_m / 2, y + half_m
