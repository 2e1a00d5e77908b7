"""A draft as a scene for the renderer, with its faults. Only what changed is built again."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from math import floor, log2
from pathlib import Path

import numpy as np

from flight.editing.draft import Draft, Role
from flight.editing.preview_ground import PreviewGround
from flight.editing.preview_scenery import PreviewScenery
from flight.editing.preview_things import PreviewThings, key_of
from flight.files.tomlfile import TomlFile
from flight.missions.mission import mission_from
from flight.terrain.landscape import Heights
from sim.rng import seeded
from sim.scene import Scene, ThingView
from sim.script.parser import parse_script
from sim.script.rules import Progress
from sim.setup.models import INACTIVE_TYPES
from sim.setup.placements import Placement, group_names, read_seat, read_things
from sim.setup.reader import HEIGHT_STEP_M
from sim.setup.table import Fault, SetupError, Table, plain, unknown
from sim.terrain.ground import BLOCK_M, SPACING_M, terrain_from
from sim.units import NEUTRAL
from sim.weather import DIALS, steady_weather
from sim.world import World

_TREE_GAP_PIXELS, _MIN_GAP_M = 3.0, 8.0
_NAMING = ("name", "group", "cargo_group")


@dataclass(frozen=True)
class DraftFault:
    """A fault, with the entity, the objective or the line of the script that it lies in."""

    message: str
    entity: int | None = None
    objective: int | None = None
    line: int = 0

    def describe(self, draft: Draft) -> str:
        if self.entity is not None:
            return f"{draft.model(draft.entities[self.entity]).title}: {self.message}"
        if self.objective is not None:
            return f"Objective {self.objective + 1}: {self.message}"
        return f"Script, line {self.line}: {self.message}"


def _rebuild_key(draft: Draft) -> object:
    return draft.climate, draft.length_m, draft.catalogue


class Preview:
    key_of = staticmethod(key_of)

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._scene: Scene | None = None
        self._faults: list[DraftFault] | None = None
        self._simplified: tuple[Scene, float, Scene] | None = None
        self._build(draft)

    def show(self, draft: Draft) -> None:
        old, self.draft = self.draft, draft
        if _rebuild_key(draft) != _rebuild_key(old):
            self._build(draft)
        elif draft is not old:
            self._update(draft.changed_keys(old), draft.heights is not old.heights)

    def placements(self) -> list[Placement]:
        """The placements of everything but the seats, trees and rocks, in the file's order."""
        return self._placements_of(self._rows)

    def scene(self) -> Scene:
        """The mission at its first tick, with the reserves and every seat in view."""
        if self._scene is None:
            self._scene = self._make_scene()
        return self._scene

    def labelled_things(self) -> list[tuple[int, ThingView]]:
        """Each seat and each entity with a name or a group, by key, with its first thing."""
        self.scene()
        views = self._things.views
        return [
            (key, views[key][0]) for key in sorted({*self._names, *self._seats}) if views.get(key)
        ]

    def simplified(self, pixel_m: float) -> Scene:
        """The scene without the things that their neighbours would hide at this scale."""
        scene, gap_m = self.scene(), 2.0 ** floor(log2(_TREE_GAP_PIXELS * pixel_m))
        if gap_m < _MIN_GAP_M:
            return scene
        if self._simplified is None or self._simplified[:2] != (scene, gap_m):
            self._simplified = scene, gap_m, self._simplify(scene, gap_m)
        return self._simplified[2]

    def faults(self) -> list[DraftFault]:
        if self._faults is None:
            entities = [
                DraftFault(text, entity=key) for key, text in sorted(self._entity_faults.items())
            ]
            self._faults = [*entities, *self._objective_faults(), *self._script_faults()]
        return self._faults

    def _build(self, draft: Draft) -> None:
        jet = draft.model(draft.entities[draft.keys(Role.SEAT)[0]])
        bare = {
            "terrain": {"length_m": draft.length_m, "climate": draft.climate},
            "seat": [{"model": jet.name, "x": 0}],
            "catalogue": draft.get("catalogue", default={}),
        }
        self.groups: dict[str, int] = {}
        self.ground: Heights = np.full(len(draft.heights), np.nan)
        self._setup = mission_from(TomlFile(Path(), "", bare)).outline
        self._setup.climate = draft.climate
        self._rows: dict[int, list[Placement]] = {}  # Of the entities that are tables.
        self._built_ground = PreviewGround()
        blocks = len(self._setup.terrain.blocks)
        self._things, self._scenery = PreviewThings(blocks), PreviewScenery(blocks)
        self._names: dict[int, dict[str, object]] = {}
        self._seats: set[int] = set()
        self._entity_faults: dict[int, str] = {}
        self._update(list(draft.entities), True)

    def _update(self, keys: list[int], reshaped: bool) -> None:
        entities = self.draft.entities
        self._scene = self._faults = None
        old_names = self._names.copy()
        for key in keys:
            self._names.pop(key, None)
            fields = entities[key].fields if key in entities else {}
            if names := {field: fields[field] for field in _NAMING if field in fields}:
                self._names[key] = names
        if self._names != old_names or not self.groups:
            groups = group_names([Table(self._names[key], (), []) for key in sorted(self._names)])
            if groups != self.groups:
                self.groups, keys = groups, sorted({*keys, *self._rows})
        for key in keys:
            row = self._read(key)
            inactive = row and row[0].model.type in INACTIVE_TYPES
            self._scenery.replace(key, row if inactive else ())
            self._things.replace(key, () if inactive else row)
            reshaped |= self._built_ground.replace(key, row)
        if reshaped:
            self._lay_ground()

    def _read(self, key: int) -> list[Placement]:
        self._rows.pop(key, None)
        self._entity_faults.pop(key, None)
        self._seats.discard(key)
        entity, catalogue = self.draft.entities.get(key), self._setup.catalogue
        if entity is None:
            return []
        if entity.role is Role.SCENERY:
            x = float(entity.fields["x"])
            return [Placement(catalogue.by_name[entity.fields["model"]], NEUTRAL, x, 1.0)]
        table = Table(dict(entity.fields), (), [])
        if entity.role is Role.SEAT:
            self._seats.add(key)
            row = [seat] if (seat := read_seat(table, catalogue, self.groups)) else []
        else:
            row = read_things(table, catalogue, self.groups)
        if table.faults:
            self._entity_faults[key] = str(table.faults[0])
        elif not all(0.0 <= each.x <= self.draft.length_m for each in row):
            self._entity_faults[key] = "it reaches past the end of the map"
        self._rows[key] = row
        return row

    def _placements_of(self, keys: Iterable[int]) -> list[Placement]:
        return [each for key in sorted(keys) if key not in self._seats for each in self._rows[key]]

    def _lay_ground(self) -> None:
        steps = np.rint(self._built_ground.built_on(self.draft.heights) / HEIGHT_STEP_M)
        moved_x = np.flatnonzero(steps * HEIGHT_STEP_M != self.ground) * SPACING_M
        if len(moved_x):
            self.ground = steps * HEIGHT_STEP_M
            self._setup.terrain = terrain_from(self.ground.tolist())
            moved_x = np.append(moved_x, np.maximum(moved_x - SPACING_M, 0.0))
            blocks = np.unique(moved_x // BLOCK_M).astype(int).tolist()
            self._things.ground_moved(blocks)
            self._scenery.ground_moved(blocks)

    def _make_scene(self) -> Scene:
        levels = {
            name: float(self.draft.get("weather", name, default=default))
            for name, (_, _, default) in DIALS.items()
        }
        progress = Progress()
        progress.begin(self._setup.script, [], len(self.groups))
        scenery = self._scenery.on(self._setup.terrain)
        rng = [seeded(0, stream) for stream in range(4)]
        self._setup.seed = self.draft.seed
        world = World(self._setup, scenery, steady_weather(levels), progress, rng)
        world.prepare()
        return self._things.scene(world)

    def _simplify(self, scene: Scene, gap_m: float) -> Scene:
        scenery = self._scenery.thinned(gap_m)
        simplified = Scene(scene.tick, scene.setup, scene.terrain, scenery, scene.weather)
        largest = sorted(scene.things, key=lambda thing: thing.model.length_m)
        cells = {
            (it.x // (2 * gap_m), it.y // (8 * gap_m), it.side, it.domain): it for it in largest
        }
        simplified.things = sorted(cells.values(), key=lambda thing: thing.id)
        return simplified

    def _objective_faults(self) -> list[DraftFault]:
        faults, names = [], self._objective_names()
        for number, objective in enumerate(self.draft.get("objective", default=[])):
            if not names[number] or names[number] in names[:number]:
                faults.append(DraftFault("an objective needs a name of its own", objective=number))
            if "mark" in objective and plain(objective["mark"]) not in self.groups:
                message = unknown("name or group", objective["mark"], self.groups)
                faults.append(DraftFault(message, objective=number))
        return faults

    def _script_faults(self) -> list[DraftFault]:
        faults: list[Fault] = []
        table = Table({"script": self.draft.get("script", default="")}, (), faults)
        named = [placement for placement in self._placements_of(self._names) if placement.groups]
        with suppress(SetupError):  # The parser gives up after too many faults.
            objectives = [(name, "") for name in self._objective_names()]
            parse_script(table, self._setup.ruleset, self.groups, objectives, named)
        return [DraftFault(fault.message, line=max(fault.line, 1)) for fault in faults]

    def _objective_names(self) -> list[str]:
        return [plain(each.get("name", "")) for each in self.draft.get("objective", default=[])]
