"""The preview's ground, levelled under what needs it. Only the pads that changed are redone."""

from collections.abc import Sequence

import numpy as np

from flight.terrain import landscape
from flight.terrain.landscape import Flat, Heights
from flight.terrain.maps import needs_pad, pads_under, with_rivers
from sim.setup.placements import Placement


class _Pad:
    """It remembers the points that it last changed, and their heights before and after."""

    def __init__(self, flat: Flat) -> None:
        self.flat = flat
        self.near = slice(0)
        self.before: bytes | None = None
        self.after: Heights = np.empty(0)


class PreviewGround:
    def __init__(self) -> None:
        self._rows: dict[int, Sequence[Placement]] = {}
        self._rows_changed = False
        self._bridges: list[Placement] = []
        self._pads: list[_Pad] = []

    def replace(self, key: int, row: Sequence[Placement]) -> bool:
        """Replaces an entity's placements. Returns whether that may change the ground."""
        changed = self._rows.pop(key, None) is not None
        if row and needs_pad(row[0]):
            self._rows[key], changed = row, True
        self._rows_changed |= changed
        return changed

    def built_on(self, bare: Heights) -> Heights:
        """The same heights as `maps.built_on` gives. `bare` is always of one length."""
        if self._rows_changed:
            self._list_pads()
        heights = bare.copy()
        for pad in self._pads:
            if heights[pad.near].tobytes() != pad.before:
                pad.near, pad.after = landscape.levelled_part(heights, pad.flat)
                pad.before = heights[pad.near].tobytes()
            heights[pad.near] = pad.after
        return with_rivers(heights, self._bridges)

    def _list_pads(self) -> None:
        placements = [each for key in sorted(self._rows) for each in self._rows[key]]
        old = {pad.flat: pad for pad in self._pads}
        self._pads = [old.get(flat) or _Pad(flat) for flat in pads_under(placements)]
        self._bridges = [each for each in placements if each.model.type == "bridge"]
        self._rows_changed = False
