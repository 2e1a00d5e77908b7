"""The preview's ground, levelled under what needs it. Only the pads that changed are redone."""

from collections.abc import Sequence

from flight.terrain import landscape
from flight.terrain.landscape import Flat, Heights
from flight.terrain.maps import needs_pad, pads_under, with_rivers
from sim.setup.placements import Placement


class PreviewGround:
    def __init__(self) -> None:
        self._builders: dict[int, Sequence[Placement]] = {}
        self._pads: list[Flat] | None = None
        # For each pad: the points that it changed last time, and their heights before and after.
        self._levelled: dict[Flat, tuple[slice, bytes, Heights]] = {}

    def replace(self, key: int, row: Sequence[Placement]) -> bool:
        """Replaces an entity's placements. Returns whether that may change the ground."""
        changed = self._builders.pop(key, None) is not None
        if row and needs_pad(row[0]):
            self._builders[key], changed = row, True
        if changed:
            self._pads = None
        return changed

    def built_on(self, bare: Heights) -> Heights:
        """The same heights as `maps.built_on` gives. `bare` is always of one length."""
        builders = [each for key in sorted(self._builders) for each in self._builders[key]]
        if self._pads is None:
            self._pads = pads_under(builders)
        heights, old, self._levelled = bare.copy(), self._levelled, {}
        for pad in self._pads:
            known = old.get(pad)
            if known is None or heights[known[0]].tobytes() != known[1]:
                near, after = landscape.levelled_part(heights, pad)
                known = near, heights[near].tobytes(), after
            near, _, after = self._levelled[pad] = known
            heights[near] = after
        return with_rivers(heights, builders)
