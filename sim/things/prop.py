"""Inactive things: trees, rocks and cold wrecks."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64, mypyc_attr

from sim.fields import Fields
from sim.rulesets import Ruleset
from sim.scene import ThingView
from sim.setup.models import Model
from sim.things.thing import Thing
from sim.units import NEVER


@final
@mypyc_attr(acyclic=True)
class Prop(Thing):
    """Never updated, and never changed once in the scenery: a changed copy takes its place."""

    def __init__(self, id: i64, model: Model, side: i64) -> None:
        super().__init__(id, model, side)
        self.anchored = False
        self.wrecked_tick: i64 = NEVER
        self.burnt_tick: i64 = NEVER
        self._fingerprint: i64 = -1

    def changed(self) -> Prop:
        twin = Prop(self.id, self.model, self.side)
        twin.copy(self)
        return twin

    def health_fraction(self) -> float:
        return 1.0 if self.wrecked_tick == NEVER else 0.0

    def copy(self, source: Thing) -> None:
        super().copy(source)
        if isinstance(source, Prop):  # A wreck is copied from the combatant that it was.
            self.anchored = source.anchored
            self.wrecked_tick = source.wrecked_tick
            self.burnt_tick = source.burnt_tick

    def fields(self, out: Fields) -> None:
        super().fields(out)
        out.flag("anchored", self.anchored)
        out.whole("wrecked_tick", self.wrecked_tick)
        out.whole("burnt_tick", self.burnt_tick)

    def fingerprint(self, ruleset: Ruleset) -> i64:
        if self._fingerprint < 0:
            out = Fields(ruleset)
            self.fields(out)
            self._fingerprint = out.fingerprint()
        return self._fingerprint

    def view(self) -> ThingView:
        view = super().view()
        view.wrecked_tick = self.wrecked_tick
        view.burnt_tick = self.burnt_tick
        return view
