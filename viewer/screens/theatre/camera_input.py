"""What the mouse and the held keys do to the camera."""

from collections.abc import Callable
from enum import Enum, auto
from math import dist, exp
from typing import Protocol

import pygame
from pygame import Event

from viewer.camera.view import WorldView
from viewer.gfx.canvas import Point
from viewer.ui.devices import AXIS_RANGE, is_click, wheel_turns
from viewer.ui.keyboard import chord_of

_MIN_DRAG = 6
_WHEEL_ZOOM = 1.22
_PAN_PX_PER_S = 1100.0
_ZOOM_PER_S = 1.6  # The natural logarithm of the factor.
_DEAD_ZONE = 0.2

# Each direction is (right, down, zoom in, rise).
_KEYS = {
    "A": (-1, 0, 0, 0),
    "D": (1, 0, 0, 0),
    "W": (0, -1, 0, 0),
    "S": (0, 1, 0, 0),
    "Pageup": (0, 0, 0, 1),
    "Pagedown": (0, 0, 0, -1),
    **dict.fromkeys(("=", "Kp_Plus"), (0, 0, 1, 0)),
    **dict.fromkeys(("-", "Kp_Minus"), (0, 0, -1, 0)),
}
_AXES = {
    pygame.CONTROLLER_AXIS_RIGHTX: (1, 0, 0, 0),
    pygame.CONTROLLER_AXIS_RIGHTY: (0, 1, 0, 0),
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: (0, 0, 1, 0),
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: (0, 0, -1, 0),
}


class Pannable(Protocol):
    @property
    def view(self) -> WorldView: ...
    def pan(self, right_px: float, down_px: float, /) -> None: ...
    def zoom(self, factor: float, pivot_px: Point, /) -> None: ...


class _DragState(Enum):
    NONE = auto()
    PRESSED = auto()  # A click, unless the mouse moves on.
    PICTURE = auto()
    MINIMAP = auto()


class CameraInput:
    """`on_minimap` gets each press first, and the drag that follows if it returns True.

    `on_fly` gets the seconds of travel right, up and ahead. The picture pans if it returns False.
    """

    def __init__(
        self,
        rig: Pannable,
        on_click: Callable[[Point], object],
        on_minimap: Callable[[Point, bool], bool],
        on_fly: Callable[[float, float, float], bool] = lambda *_: False,
    ) -> None:
        self._rig, self._on_click, self._on_minimap = rig, on_click, on_minimap
        self._on_fly = on_fly
        self._drag = _DragState.NONE
        self._pressed_point = self._last_px = 0.0, 0.0
        self._held: dict[tuple[str, int], tuple[float, ...]] = {}
        self._released: list[tuple[str, int]] = []  # A tap within one frame still counts.

    @property
    def moving(self) -> bool:
        return bool(self._held)

    def let_go(self) -> None:
        self._drag = _DragState.NONE
        self._held.clear()

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN:
            if direction := _KEYS.get(chord_of(event).removeprefix("Shift+")):
                self._held["key", event.scancode] = direction
        elif event.type == pygame.KEYUP:
            self._released.append(("key", event.scancode))
        elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in _AXES:
            deflection = event.value / AXIS_RANGE
            self._held["axis", event.axis] = tuple(way * deflection for way in _AXES[event.axis])
            if abs(deflection) < _DEAD_ZONE:
                del self._held["axis", event.axis]
        elif event.type == pygame.MOUSEWHEEL:
            self._rig.zoom(_WHEEL_ZOOM ** wheel_turns(event), event.pos)
        elif hasattr(event, "point"):
            self._handle_mouse(event)

    def update(self, elapsed_s: float) -> None:
        view = self._rig.view
        right, down, inward, rise = (
            sum(direction[way] for direction in self._held.values()) for way in range(4)
        )
        travel_s = right * elapsed_s, rise * elapsed_s, -down * elapsed_s
        if any(travel_s) and not self._on_fly(*travel_s):
            reach_px = _PAN_PX_PER_S * view.unit * elapsed_s
            self._rig.pan(-right * reach_px, (rise - down) * reach_px)
        if inward:
            self._rig.zoom(exp(inward * _ZOOM_PER_S * elapsed_s), (view.width / 2, view.height / 2))
        while self._released:
            self._held.pop(self._released.pop(), None)

    def _handle_mouse(self, event: Event) -> None:
        if is_click(event):
            self._drag = (
                _DragState.MINIMAP if self._on_minimap(event.point, False) else _DragState.PRESSED
            )
            self._pressed_point, self._last_px = event.point, event.pos
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            if self._drag is _DragState.PRESSED:
                self._on_click(event.point)
            self._drag = _DragState.NONE
        elif event.type == pygame.MOUSEMOTION:
            if (
                self._drag is _DragState.PRESSED
                and dist(event.point, self._pressed_point) > _MIN_DRAG
            ):
                self._drag = _DragState.PICTURE
            if self._drag is _DragState.PICTURE:
                self._rig.pan(event.pos[0] - self._last_px[0], event.pos[1] - self._last_px[1])
                self._last_px = event.pos
            elif self._drag is _DragState.MINIMAP:
                self._on_minimap(event.point, True)
