"""The preview's trees and rocks. Only the patches that changed are made again."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from flight.editing.preview_things import block_at, first_id_of
from sim.setup.placements import Placement
from sim.terrain.ground import Terrain
from sim.terrain.scenery import Patch, Scenery
from sim.things.prop import Prop


class PreviewScenery:
    """There is a patch for each of the terrain's blocks."""

    def __init__(self, blocks: int) -> None:
        self._rows: dict[int, Sequence[Placement]] = {}
        self._patches = [Patch([])] * blocks
        self._keys_by_block: defaultdict[int, set[int]] = defaultdict(set)
        self._stale_blocks: set[int] = set()
        self._thinned: dict[tuple[Patch, float], Patch] = {}

    def replace(self, key: int, row: Sequence[Placement]) -> None:
        """Replaces an entity's placements."""
        for placement in self._rows.pop(key, ()):
            self._stale_blocks.add(block := self._block_of(placement))
            self._keys_by_block[block].discard(key)
        for placement in row:
            self._stale_blocks.add(block := self._block_of(placement))
            self._keys_by_block[block].add(key)
            self._rows[key] = row

    def ground_moved(self, blocks: Iterable[int]) -> None:
        self._stale_blocks.update(blocks)

    def on(self, terrain: Terrain) -> Scenery:
        for block in self._stale_blocks:
            self._patches[block] = Patch(self._props(block, terrain))
        self._stale_blocks.clear()
        return Scenery(self._patches.copy(), len(self._rows))

    def thinned(self, gap_m: float) -> Scenery:
        """What `on` last gave, with at most one prop in each stretch of this length."""
        old = self._thinned
        self._thinned = {
            (patch, gap_m): old.get((patch, gap_m)) or _thinned(patch, gap_m)
            for patch in self._patches
        }
        return Scenery([self._thinned[patch, gap_m] for patch in self._patches], 0)

    def _block_of(self, placement: Placement) -> int:
        return block_at(placement.x, len(self._patches))

    def _props(self, block: int, terrain: Terrain) -> list[Prop]:
        props = []
        for key in sorted(self._keys_by_block[block]):
            row = self._rows[key]
            for id, each in enumerate(row, first_id_of(key)):
                if len(row) == 1 or self._block_of(each) == block:
                    prop = Prop(id, each.model, each.side)
                    prop.x, prop.y = each.x, each.height_or(terrain.height(each.x))
                    prop.remember_pose()
                    props.append(prop)
        return props


def _thinned(patch: Patch, gap_m: float) -> Patch:
    return Patch(list({prop.x // gap_m: prop for prop in patch.props}.values()))
