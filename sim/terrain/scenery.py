"""The inactive things, in patches along the map that saved states share."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from sim.fields import Fields, folded
from sim.rulesets import Ruleset
from sim.terrain.ground import BLOCK_M
from sim.things.prop import Prop
from sim.trig import clamp


@final
class Patch:
    """What stands on one block of ground. It never changes."""

    def __init__(self, props: list[Prop]) -> None:
        self.props = props
        self._fingerprint: i64 = -1

    def fingerprint(self, ruleset: Ruleset) -> i64:
        if self._fingerprint < 0:
            self._fingerprint = 1
            for prop in self.props:
                self._fingerprint = folded(self._fingerprint, prop.fingerprint(ruleset))
        return self._fingerprint


@final
class Scenery:
    """Never changes: each edit returns a new scenery that shares the other patches."""

    def __init__(self, patches: list[Patch], count: i64) -> None:
        self.patches = patches
        self.count = count
        self._digest = b""

    def patch_number(self, x: float) -> i64:
        return int(clamp(x / BLOCK_M, 0.0, float(len(self.patches) - 1)))

    def between(self, left_x: float, right_x: float) -> list[Prop]:
        found: list[Prop] = []
        for number in range(self.patch_number(left_x), self.patch_number(right_x) + 1):
            for prop in self.patches[number].props:
                if left_x <= prop.x <= right_x:
                    found.append(prop)
        return found

    def everything(self) -> list[Prop]:
        return [prop for patch in self.patches for prop in patch.props]

    def with_all(self, props: list[Prop]) -> Scenery:
        patches = self.patches.copy()
        for prop in props:
            number = self.patch_number(prop.x)
            if patches[number] is self.patches[number]:
                patches[number] = Patch(patches[number].props.copy())
            patches[number].props.append(prop)
        return Scenery(patches, self.count + len(props))

    def replacing(self, old: Prop, new: Prop | None) -> Scenery:
        """With `new` at the same x as `old`, or with nothing there."""
        return self.replacing_all([(old, new)])

    def replacing_all(self, changes: list[tuple[Prop, Prop | None]]) -> Scenery:
        """Copies each patch once. The old props must come in the order that `between` gives."""
        if not changes:
            return self
        patches, count = self.patches.copy(), self.count
        index: i64 = 0
        for old, new in changes:
            number = self.patch_number(old.x)
            if patches[number] is self.patches[number]:
                patches[number], index = Patch(patches[number].props.copy()), 0
            props = patches[number].props
            while props[index] is not old:
                index += 1
            if new is None:
                props.pop(index)
                count -= 1
            else:
                props[index] = new
        return Scenery(patches, count)

    def digest(self, ruleset: Ruleset) -> bytes:
        if not self._digest:
            out = Fields(ruleset)
            for patch in self.patches:
                out.whole("patch", patch.fingerprint(ruleset))
            self._digest = out.digest()
        return self._digest


def bare_scenery(blocks: int) -> Scenery:
    return Scenery([Patch([])] * blocks, 0)
