"""The preview's things and scenery. Only what changed, or stands on what changed, is made again."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

from flight.editing.entities import AIRFIELD_TYPES
from sim.orders import NO_GROUP
from sim.queries import scene_of
from sim.scene import Scene, ThingView
from sim.setup.models import INACTIVE_TYPES
from sim.setup.placements import Placement
from sim.terrain.ground import BLOCK_M, Terrain
from sim.terrain.scenery import Patch
from sim.things.prop import Prop
from sim.world import World

# An id encodes its entity, which makes fewer things than this. It is prime, since ids pick looks.
_IDS_PER_ENTITY = 1009

# A vehicle looks this far beyond its own length for a bridge.
_REACH_M = 32.0


def key_of(thing: int) -> int:
    """The entity that a thing in the preview stands for."""
    return (thing - 1) // _IDS_PER_ENTITY


class PreviewThings:
    """A block is a stretch of the map, numbered as the terrain's blocks are."""

    def __init__(self, blocks: int) -> None:
        self.views: dict[int, list[ThingView]] = {}
        self._rows: dict[int, Sequence[Placement]] = {}
        self._patches = [Patch([])] * blocks
        self._active_keys: defaultdict[int, set[int]] = defaultdict(set)  # By block.
        self._inactive_keys: defaultdict[int, set[int]] = defaultdict(set)
        self._linked_keys: set[int] = set()
        self._stale_keys: set[int] = set()
        self._stale_patches: set[int] = set()

    def replace(self, key: int, row: Sequence[Placement]) -> None:
        """Replaces an entity's placements."""
        self.views.pop(key, None)
        listing = self._mark_stale(self._rows.pop(key, ()))
        for keys in (*listing, self._linked_keys, self._stale_keys):
            keys.discard(key)
        if not row:
            return
        self._rows[key] = row
        for keys in self._mark_stale(row):
            keys.add(key)
        if _is_linked(row[0]):
            self._linked_keys.add(key)
        elif row[0].model.type not in INACTIVE_TYPES:
            self._stale_keys.add(key)

    def ground_moved(self, blocks: Iterable[int]) -> None:
        for block in blocks:
            self._stale_patches.add(block)
            self._stale_keys |= self._active_keys[block]

    def patches(self, terrain: Terrain) -> list[Patch]:
        for block in self._stale_patches:
            self._patches[block] = Patch(self._props(block, terrain))
        self._stale_patches.clear()
        return self._patches.copy()

    def scene(self, world: World) -> Scene:
        """The world's scene with every active thing in it. The world must have none yet."""
        keys = self._stale_keys | self._linked_keys
        self._stale_keys = set()
        ids: dict[int, int] = {}  # The world's own depend on what else is placed.
        for key in sorted(keys, key=lambda key: (self._rows[key][0].airfield != NO_GROUP, key)):
            first_id = world.last_id + 1
            for placement in self._rows[key]:
                world.place(placement)
            made = range(first_id, world.last_id + 1)[:_IDS_PER_ENTITY]
            ids |= {id: new_id for new_id, id in enumerate(made, _first_id(key))}
            self.views[key] = []
        scene = scene_of(world)
        for view in scene.things:
            if view.id in ids:
                view.id = ids[view.id]
                self.views[key_of(view.id)].append(view)
        scene.things = list(chain.from_iterable(map(self.views.__getitem__, sorted(self.views))))
        return scene

    def _mark_stale(self, row: Sequence[Placement]) -> list[set[int]]:
        """Marks what a row that comes or goes may affect, and returns the sets that list it."""
        if row and row[0].model.type in INACTIVE_TYPES:
            blocks = {self._block(each.x) for each in row}
            self._stale_patches |= blocks
            return [self._inactive_keys[block] for block in blocks]
        blocks = {block for each in row for block in self._blocks_near(each)}
        if row and row[0].model.type == "bridge":
            self.ground_moved(blocks)
        return [self._active_keys[block] for block in blocks]

    def _block(self, x: float) -> int:
        return min(max(int(x / BLOCK_M), 0), len(self._patches) - 1)

    def _blocks_near(self, placement: Placement) -> range:
        reach_m = placement.model.half_length_m + _REACH_M
        return range(self._block(placement.x - reach_m), self._block(placement.x + reach_m) + 1)

    def _props(self, block: int, terrain: Terrain) -> list[Prop]:
        props = []
        for key in sorted(self._inactive_keys[block]):
            row = self._rows[key]
            for id, each in enumerate(row, _first_id(key)):
                if len(row) == 1 or self._block(each.x) == block:
                    prop = Prop(id, each.model, each.side)
                    prop.x, prop.y = each.x, each.height_or(terrain.height(each.x))
                    prop.remember_pose()
                    props.append(prop)
        return props


def _first_id(key: int) -> int:
    return key * _IDS_PER_ENTITY + 1


def _is_linked(placement: Placement) -> bool:
    """Whether it carries others, is carried, or brings wagons. These few are always placed."""
    type = placement.model.type
    return type in ("bridge", "train", *AIRFIELD_TYPES) or placement.airfield != NO_GROUP
