"""The preview's active things. Only what changed, or stands on what changed, is placed again."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

from flight.editing.entities import AIRFIELD_TYPES
from sim.orders import NO_GROUP
from sim.queries import scene_of
from sim.scene import Scene, ThingView
from sim.setup.placements import Placement
from sim.terrain.ground import BLOCK_M
from sim.world import World

# An id encodes its entity, which makes fewer things than this. It is prime, since ids pick looks.
_IDS_PER_ENTITY = 1009

# A vehicle looks this far beyond its own length for a bridge.
_REACH_M = 32.0


def key_of(thing: int) -> int:
    """The entity that a thing in the preview stands for."""
    return (thing - 1) // _IDS_PER_ENTITY


def first_id_of(key: int) -> int:
    return key * _IDS_PER_ENTITY + 1


def block_at(x: float, blocks: int) -> int:
    """The number of the terrain's block under a place, or of the nearest if it is off the map."""
    return min(max(int(x / BLOCK_M), 0), blocks - 1)


class PreviewThings:
    def __init__(self, blocks: int) -> None:
        self.views: dict[int, list[ThingView]] = {}
        self._blocks = blocks
        self._rows: dict[int, Sequence[Placement]] = {}
        self._keys_by_block: defaultdict[int, set[int]] = defaultdict(set)
        self._linked_keys: set[int] = set()
        self._stale_keys: set[int] = set()

    def replace(self, key: int, row: Sequence[Placement]) -> None:
        """Replaces an entity's placements."""
        if old := self._rows.pop(key, None):
            for block in self._disturb(old):
                self._keys_by_block[block].discard(key)
            self.views.pop(key, None)
            self._linked_keys.discard(key)
            self._stale_keys.discard(key)
        if row:
            for block in self._disturb(row):
                self._keys_by_block[block].add(key)
            self._rows[key] = row
            (self._linked_keys if _is_linked(row[0]) else self._stale_keys).add(key)

    def ground_moved(self, blocks: Iterable[int]) -> None:
        for block in blocks:
            self._stale_keys |= self._keys_by_block[block]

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
            ids |= {id: new_id for new_id, id in enumerate(made, first_id_of(key))}
            self.views[key] = []
        scene = scene_of(world)
        for view in scene.things:
            if view.id in ids:
                view.id = ids[view.id]
                self.views[key_of(view.id)].append(view)
        scene.things = list(chain.from_iterable(map(self.views.__getitem__, sorted(self.views))))
        return scene

    def _disturb(self, row: Sequence[Placement]) -> set[int]:
        """The blocks near a row that comes or goes. A bridge moves whatever may drive on it."""
        blocks: set[int] = set()
        for each in row:
            reach_m = each.model.half_length_m + _REACH_M
            first = block_at(each.x - reach_m, self._blocks)
            blocks.update(range(first, block_at(each.x + reach_m, self._blocks) + 1))
        if row[0].model.type == "bridge":
            self.ground_moved(blocks)
        return blocks


def _is_linked(placement: Placement) -> bool:
    """Whether it carries others, is carried, or brings wagons. These few are always placed."""
    type = placement.model.type
    return type in ("bridge", "train", *AIRFIELD_TYPES) or placement.airfield != NO_GROUP
