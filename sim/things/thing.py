"""What every entity has: an id, a model, a side, a pose and a velocity."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64, mypyc_attr

from sim.fields import Fields
from sim.scene import ThingView
from sim.setup.models import Model
from sim.trig import PI

if TYPE_CHECKING:
    from sim.world import World


@mypyc_attr(acyclic=True)
class Thing:
    """ThingView explains the pose. A subclass that adds state extends `copy` and `fields`."""

    def __init__(self, id: i64, model: Model, side: i64) -> None:
        self.id = id
        self.model: Final = model
        self.side = side
        self.born_tick: i64 = 0
        self.gone = False
        self.x = 0.0
        self.y = 0.0
        self.vx = 0.0
        self.vy = 0.0
        self.angle = 0.0
        self.facing = 1.0
        self.previous_x = 0.0
        self.previous_y = 0.0
        self.previous_angle = 0.0

    def update(self, world: World) -> None:
        """One tick of life. The world has already noted the previous pose."""

    def remember_pose(self) -> None:
        self.previous_x = self.x
        self.previous_y = self.y
        self.previous_angle = self.angle

    def face(self, facing: float) -> None:
        """Stands level, heading east (1) or west (-1)."""
        self.facing = facing
        self.angle = 0.0 if facing > 0.0 else PI
        self.previous_angle = self.angle

    def heading(self) -> float:
        return self.angle

    def power(self) -> float:
        """How hard its engine works, from 0 to 1."""
        return 0.0

    def health_fraction(self) -> float:
        return 1.0

    def clone(self) -> Thing:
        twin = type(self)(self.id, self.model, self.side)
        twin.copy(self)
        return twin

    def copy(self, source: Thing) -> None:
        self.born_tick = source.born_tick
        self.gone = source.gone
        self.x = source.x
        self.y = source.y
        self.vx = source.vx
        self.vy = source.vy
        self.angle = source.angle
        self.facing = source.facing
        self.previous_x = source.previous_x
        self.previous_y = source.previous_y
        self.previous_angle = source.previous_angle

    def fields(self, out: Fields) -> None:
        """The previous pose is left out: each tick sets it afresh before any rule reads it."""
        out.whole("id", self.id)
        out.whole("model", self.model.index)
        out.whole("side", self.side)
        out.whole("born_tick", self.born_tick)
        out.flag("gone", self.gone)
        out.real("x", self.x)
        out.real("y", self.y)
        out.real("vx", self.vx)
        out.real("vy", self.vy)
        out.real("angle", self.angle)
        out.real("facing", self.facing)

    def show(self, view: ThingView, world: World) -> None:
        """Adds to its view whatever takes the rest of the world to tell."""

    def view(self) -> ThingView:
        view = ThingView(self.id, self.model, self.side)
        view.born_tick = self.born_tick
        view.gone = self.gone
        view.health = self.health_fraction()
        view.x = self.x
        view.y = self.y
        view.vx = self.vx
        view.vy = self.vy
        view.facing = self.facing
        view.angle = self.heading()
        view.previous_x = self.previous_x
        view.previous_y = self.previous_y
        view.previous_angle = view.angle - (self.angle - self.previous_angle)
        return view
