"""A mission as the editor holds it. A draft never changes: each change makes a new one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from pathlib import Path
from typing import Any, Self

import numpy as np

from flight.files.tomlfile import TomlFile
from flight.missions.mission import Mission, mission_from
from flight.terrain.landscape import Heights
from replay import ReplayError
from sim.limits import HIGHEST_GROUND_M, LOWEST_GROUND_M
from sim.setup.models import CLIMATES, Catalogue, Model
from sim.setup.table import plain
from sim.terrain.ground import BLOCK_M, SPACING_M

Fields = Mapping[str, Any]

# The editor shows this seed's map when a mission has no seed of its own.
DEFAULT_SEED = 1


class Role(Enum):
    """Where in the file an entity is written."""

    SEAT = "seat"
    THING = "thing"
    SCENERY = "scenery"


@dataclass(frozen=True)
class Entity:
    """What the editor selects: one table of a seat, a thing or a row of things, or one tree."""

    role: Role
    fields: Fields

    def changed(self, **values: object) -> "Entity":
        """None removes a key. A tree with more than a model and a position becomes a thing."""
        fields = {key: it for key, it in {**self.fields, **values}.items() if it is not None}
        outgrown = self.role is Role.SCENERY and len(fields) > 2
        return Entity(Role.THING if outgrown else self.role, fields)


@dataclass(frozen=True)
class EntityIndex:
    """A draft's entities by place and by kind, so that no drag has to look at them all."""

    blocks: Mapping[int, Mapping[int, Entity]]  # By stretch of the map. Drafts share most of them.
    counts: Counter[str]  # Of things, by the name of their model. A row counts as its things.
    seats: int = 0

    def changed(self, old: Mapping[int, Entity], new: Mapping[int, Entity]) -> "EntityIndex":
        """With the `old` entities taken out and the `new` ones put in."""
        blocks, counts, seats = dict(self.blocks), self.counts.copy(), self.seats
        copies: dict[int, dict[int, Entity]] = {}
        for sign, entities in ((-1, old), (1, new)):
            for key, entity in entities.items():
                fields = entity.fields
                if (block := int(fields.get("x", 0) // BLOCK_M)) not in copies:
                    blocks[block] = copies[block] = dict(blocks.get(block, {}))
                if sign > 0:
                    copies[block][key] = entity
                else:
                    del copies[block][key]
                counts[fields["model"]] += sign * fields.get("count", 1)
                seats += sign * (entity.role is Role.SEAT)
        return EntityIndex(blocks, counts, seats)

    def near(self, left_x: float, right_x: float) -> Iterator[tuple[int, Entity]]:
        """All the entities between two places, and some beyond, with their keys."""
        for block in range(int(left_x // BLOCK_M), int(right_x // BLOCK_M) + 1):
            yield from self.blocks.get(block, {}).items()

    def changed_keys(self, old: "EntityIndex") -> set[int]:
        keys: set[int] = set()
        for block in self.blocks.keys() | old.blocks.keys():
            now, before = self.blocks.get(block, {}), old.blocks.get(block, {})
            if now is not before:
                keys.update(
                    k for k in now.keys() | before.keys() if now.get(k) is not before.get(k)
                )
        return keys


@dataclass(frozen=True, eq=False)
class Draft:
    """`settings` is the rest of the file. `heights` is the ground before anything is built on it.

    A file may leave its map to a seed. The first change to the map pins that seed and lists the
    woods as they stand, and the first change to the ground lists the heights.
    """

    settings: Fields
    entities: Mapping[int, Entity]
    index: EntityIndex
    heights: Heights
    catalogue: Catalogue
    pinned: bool
    lists_heights: bool
    next_key: int  # Keys are never used twice, and give the entities their order in the file.

    @property
    def length_m(self) -> float:
        return (len(self.heights) - 1) * SPACING_M

    @property
    def seed(self) -> int:
        return int(self.get("terrain", "seed", default=DEFAULT_SEED))

    @property
    def climate(self) -> str:
        return plain(self.get("terrain", "climate", default=CLIMATES[0]))

    def model(self, entity: Entity) -> Model:
        return self.model_named(entity.fields["model"])

    def model_named(self, name: str) -> Model:
        by_name = self.catalogue.by_name
        return by_name.get(name) or by_name[plain(name)]

    def keys(self, role: Role) -> list[int]:
        return sorted(key for key, entity in self.entities.items() if entity.role is role)

    def get(self, *place: str, default: Any = None) -> Any:
        table = self.settings.get(place[0], {}) if len(place) > 1 else self.settings
        return table.get(place[-1], default)

    def with_setting(self, *place: str, value: object) -> Self:
        """Sets a top-level key, or a key of a top-level table. None removes it."""
        if len(place) > 1:
            value = _with(self.settings.get(place[0], {}), place[1], value) or None
        return replace(self, settings=_with(self.settings, place[0], value))

    def with_entities(self, changes: Mapping[int, Entity | None]) -> Self:
        if all(entity == self.entities.get(key) for key, entity in changes.items()):
            return self
        old = {key: self.entities[key] for key in changes if key in self.entities}
        new = {key: entity for key, entity in changes.items() if entity}
        entities = {**self.entities, **new}
        for key in old.keys() - new.keys():
            del entities[key]
        index, next_key = self.index.changed(old, new), max(self.next_key, max(changes) + 1)
        return replace(self.pin(), entities=entities, index=index, next_key=next_key)

    def with_added(self, entities: Iterable[Entity]) -> Self:
        """The new entities are numbered from `next_key`."""
        return self.with_entities(dict(enumerate(entities, self.next_key)))

    def with_heights(self, heights: Heights) -> Self:
        draft = self.pin().with_setting("terrain", "land", value=None)
        draft = draft.with_setting("terrain", "flat", value=None)
        heights = np.round(heights.clip(LOWEST_GROUND_M, HIGHEST_GROUND_M), 2)
        return replace(draft, heights=heights, lists_heights=True)

    def pin(self) -> Self:
        if self.pinned:
            return self
        draft = self.with_setting("terrain", "seed", value=self.seed)
        draft = draft.with_setting("terrain", "trees_per_km", value=0)
        if self.get("terrain", "length_m", default=self.length_m) != self.length_m:
            draft = draft.with_setting("terrain", "length_m", value=round(self.length_m))
        return replace(draft.with_setting("scenery", value=None), pinned=True)

    def changed_keys(self, old: "Draft") -> list[int]:
        """The keys of the entities that were added, replaced or removed since `old`."""
        return sorted(self.index.changed_keys(old.index))

    def data(self) -> dict[str, Any]:
        """The data of its mission file."""
        data = dict(self.settings)
        if self.lists_heights:
            data["terrain"] = {**data["terrain"], "heights_m": self.heights.tolist()}
        for role in (Role.SEAT, Role.THING):
            if tables := [dict(self.entities[key].fields) for key in self.keys(role)]:
                data[role.value] = tables
        scenery: dict[str, list[int]] = {}
        for key in self.keys(Role.SCENERY) if self.pinned else ():
            fields = self.entities[key].fields
            scenery.setdefault(fields["model"], []).append(fields["x"])
        if scenery:
            data["scenery"] = {name: sorted(scenery[name]) for name in sorted(scenery)}
        return data

    def mission(self, path: Path) -> Mission:
        """The mission just as the editor shows it. Raises FaultyFileError."""
        unvaried = self.pin().with_setting("variation", value=None)
        return mission_from(TomlFile(path, "", unvaried.data()))


def draft_from(file: TomlFile) -> Draft:
    """Raises FaultyFileError, except for the faults that the editor can show and fix."""
    data = normalised(file.data)
    loose = _without_references(data)
    try:
        mission = mission_from(replace(file, data=loose))
    except ReplayError:  # The only fault may be a row that runs off the map.
        mission = mission_from(replace(file, data=_without_row_spacing(loose)))
    plan, outline = mission.plan, mission.outline
    heights = plan.bare_ground(DEFAULT_SEED)
    entities = [
        Entity(role, fields)
        for role in (Role.SEAT, Role.THING)
        for fields in data.pop(role.value, [])
    ]
    woods = plan.scenery_on(
        heights, DEFAULT_SEED, plan.climate, outline.catalogue, outline.placements
    )
    length_m = (len(heights) - 1) * SPACING_M  # The file's own may end between two points.
    entities += scenery_entities(woods, length_m)
    pinned = plan.seed is not None and not plan.trees_per_km and plan.length_m == length_m
    if pinned:
        data.pop("scenery", None)
    keyed = dict(enumerate(entities))
    index = EntityIndex({}, Counter()).changed({}, keyed)
    return Draft(data, keyed, index, heights, outline.catalogue, pinned, False, len(entities))


def scenery_entities(woods: Mapping[str, Iterable[int]], length_m: float) -> list[Entity]:
    """A seed can put a tree just past the east end, which a file may not, so x is clamped."""
    places = ((name, min(x, int(length_m))) for name in woods for x in woods[name])
    return [Entity(Role.SCENERY, {"model": name, "x": x}) for name, x in places]


def normalised(data: Fields) -> dict[str, Any]:
    """The data with one spelling for each key, and each lone table wrapped in a list."""
    spelt: dict[str, Any] = _with_plain_keys(data)
    for key in ("seat", "thing", "objective"):
        if isinstance(spelt.get(key), dict):
            spelt[key] = [spelt[key]]
    return spelt


def _with_plain_keys(value: Any) -> Any:
    if isinstance(value, list):
        return [_with_plain_keys(item) for item in value]
    if not isinstance(value, Mapping):
        return value
    spelt = {plain(key): _with_plain_keys(item) for key, item in value.items()}
    return spelt if len(spelt) == len(value) else dict(value)  # The check reports the repeat.


def _without_references(data: Fields) -> dict[str, Any]:
    """The data without its references by name, since their targets may have been deleted."""

    def stripped(table: Any, number: int, objective: bool) -> Any:
        if not isinstance(table, dict):
            return table
        names = ("mark", "name") if objective else ("on", "orders")
        kept = {k: it for k, it in table.items() if k not in names or not isinstance(it, str)}
        stand_in = {"name": str(number)} if objective else {"x": 0} if "on" in table else {}
        return stand_in | kept

    loose = {key: it for key, it in data.items() if key != "script" or not isinstance(it, str)}
    for key in ("seat", "thing", "objective"):
        if isinstance(loose.get(key), list):
            loose[key] = [stripped(it, n, key == "objective") for n, it in enumerate(loose[key])]
    return loose


def _without_row_spacing(data: Fields) -> dict[str, Any]:
    def unspaced(table: Any) -> Any:
        spaced = isinstance(table, dict) and isinstance(table.get("spacing_m", 0), int | float)
        return table | {"spacing_m": 0} if spaced else table

    things = data.get("thing", [])
    return {**data, "thing": list(map(unspaced, things)) if isinstance(things, list) else things}


def _with(table: Fields, key: str, value: object) -> dict[str, Any]:
    return {name: it for name, it in {**table, key: value}.items() if it is not None}
