"""What the editor's tools share: the edit session, the camera and the pointer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from pygame import FRect

from flight.editing.draft import Draft
from flight.editing.entities import Position
from flight.editing.session import EditSession
from flight.undo import UndoStack
from replay import ReplayError
from viewer.camera.view import Camera, View
from viewer.gfx.canvas import Point
from viewer.screens.app import App
from viewer.ui.notice import capitalised
from viewer.ui.widgets.shortcuts import Shortcuts

_PICK_RADIUS = 12  # How near the pointer must be to a handle, in canvas units.


@dataclass(frozen=True)
class Pointer:
    """The mouse's position in the world, in metres, and the modifiers that are held."""

    x: float
    y: float
    shift: bool = False
    ctrl: bool = False

    @property
    def place(self) -> Position:
        return self.x, self.y


class EditorState(EditSession):
    """Points are in canvas units from the top left corner of the map."""

    def __init__(self, app: App, undo_stack: UndoStack[Draft], camera: Camera) -> None:
        super().__init__(undo_stack)
        self.app = app
        self.view = View(camera, 1280, 720)
        self.pointer: Pointer | None = None  # None while the mouse is off the map.
        self.panel_is_stale = True
        self.shortcuts: Callable[[], Shortcuts] = dict  # The screen replaces this with its own.

    @property
    def pick_radius_m(self) -> float:
        return _PICK_RADIUS * self.app.window.unit / self.view.scale

    def refresh(self) -> None:
        super().refresh()
        self.app.window.redraw()

    def select(self, keys: frozenset[int]) -> None:
        self.panel_is_stale |= keys != self.selection
        super().select(keys)

    def delete(self) -> None:
        super().delete()
        self.panel_is_stale = True
        if self.selection:
            self.notify("The player’s jet stays, since a mission needs one")

    @contextmanager
    def error_notice(self) -> Iterator[None]:
        """Shows a notice if a change is refused."""
        try:
            yield
        except ReplayError as error:
            self.notify(str(error))
            self.panel_is_stale = True

    def notify(self, message: str) -> None:
        self.app.window.notify(capitalised(message))

    def set_camera(self, camera: Camera) -> None:
        self.view = View(camera, self.view.width, self.view.height)

    def point(self, x: float, y: float) -> Point:
        column, row = self.view.to_screen(x, y)
        unit = self.app.window.unit
        return column / unit, row / unit

    def box(self, left: float, bottom: float, right: float, top: float) -> FRect:
        (x0, y0), (x1, y1) = self.point(left, top), self.point(right, bottom)
        return FRect(x0, y0, x1 - x0, y1 - y0)
