"""Editing a mission while it runs: the gap from one draft to the next becomes recorded edits.

So the tools need know nothing of flights, and an undo is simply the opposite edit.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from flight import edits
from flight.editing.draft import Draft, Entity, Role
from flight.editing.preview import Preview
from flight.game import Angels22
from flight.session.live import Flight
from flight.session.moment import Moment
from flight.terrain.landscape import Heights
from replay import ReplayError
from replay.limits import MAX_TICK_EDIT_BYTES, MAX_TICK_EDITS
from sim import limits
from sim.events import Kind
from sim.scene import Scene
from sim.setup.placements import UNLISTED
from sim.things.combatant import Combatant
from sim.things.thing import Thing
from sim.trig import clamp
from sim.weather import DIALS
from sim.world import World

_PLACE_KEYS = ("x", "y", "on")


class LiveEdits:
    """Edits wait for the next tick. Meanwhile they show, and get their ids, in a copy of the game.

    The flight must be at its first tick, and made from the draft that is on the preview.
    """

    def __init__(
        self, flight: Flight, preview: Preview, on_warning: Callable[[str], object]
    ) -> None:
        self.flight, self._preview, self._on_warning = flight, preview, on_warning
        self._draft, self._ground = preview.draft, preview.ground
        self._waiting: list[bytes] = []
        self._edited_game: Angels22 | None = None
        self._scene: Scene | None = None
        self._command = 0
        self._keys: dict[int, int] = {}
        self._ids: defaultdict[int, list[int]] = defaultdict(list)
        self._removed_at: dict[int, tuple[Entity, float]] = {}
        self._seats = self._draft.keys(Role.SEAT)
        self._listed = [
            key
            for key in self._draft.keys(Role.THING)
            for _ in range(int(self._draft.entities[key].fields.get("count", 1)))
        ]
        self._match_first_things()

    def key_of(self, thing: int) -> int | None:
        """The entity that a thing in flight came from."""
        return self._keys.get(thing)

    def scene(self) -> Scene:
        if self._edited_game and self._scene is None:
            self._scene = scene = self._edited_game.scene()
            # What was removed would otherwise show until the next tick, which a pause puts off.
            scene.things = [each for each in scene.things if self._world.thing(each.id)]
        return self._scene or self.flight.scene()

    def moment(self, time: float) -> Moment:
        return Moment(self.flight.moment(time).time, self.scene(), self.flight.history)

    def step(self, command: int) -> None:
        waiting, self._waiting, self._edited_game, self._scene = self._waiting, [], None, None
        self._command = command
        for event in self.flight.step([command], waiting):
            if event.kind is Kind.SPAWN:
                self._match_combatant(event.thing)

    def flush(self) -> None:
        """Records the edits that wait, at the cost of one tick."""
        if self._waiting:
            self.step(self._command)

    def follow(self, draft: Draft) -> None:
        old, self._draft = self._draft, draft
        self._preview.show(draft)
        if self._preview.ground is not self._ground:
            self._reshape(self._preview.ground - self._ground)
            self._ground = self._preview.ground
        for dial, (_, _, default) in DIALS.items():
            level = draft.get("weather", dial, default=default)
            if level != old.get("weather", dial, default=default):
                self._send(edits.weather(dial, level))
        for key in draft.changed_keys(old):
            self._follow_entity(key, old.entities.get(key), draft.entities.get(key))

    @property
    def _world(self) -> World:
        return (self._edited_game or self.flight.game).world

    def _follow_entity(self, key: int, old: Entity | None, new: Entity | None) -> None:
        if old and new and _without_position(old) == _without_position(new):
            self._move(key, old, new)
        elif not any(entity and entity.role is Role.SEAT for entity in (old, new)):
            if old:
                self._remove(key, old)
            if new:
                self._add(key, new)

    def _add(self, key: int, entity: Entity) -> None:
        """A thing that was only changed or deleted comes back at the position it had reached."""
        fields = dict(entity.fields)
        was, x = self._removed_at.pop(key, (None, 0.0))
        if was and "x" in fields and was.fields.get("x") == fields["x"]:
            fields["x"] = round(x, 2)
        self._flush_if_full()
        first_id = self._world.last_id + 1
        self._send(edits.add(fields))
        for thing in range(first_id, self._world.last_id + 1):
            self._match(thing, key)

    def _remove(self, key: int, entity: Entity) -> None:
        ids = self._ids.pop(key, [])
        if ids and (first := self._world.thing(ids[0])):
            self._removed_at[key] = entity, first.x
        for thing in ids:
            self._send(edits.remove(thing))

    def _move(self, key: int, old: Entity, new: Entity) -> None:
        """Moves each thing by the entity's offset, since it may have left its start."""
        if "x" not in old.fields or "x" not in new.fields:
            return  # It starts on an airfield, and goes where that goes.
        for thing in self._things_of(key, old):
            x = thing.x + new.fields["x"] - old.fields["x"]
            if "y" in new.fields:
                y = new.fields["y"] + thing.y - old.fields.get("y", thing.y)
            else:
                y = self._world.terrain.surface(x)
            y = clamp(float(y), limits.LOWEST_GROUND_M, limits.HIGHEST_PLACE_M)
            self._send(edits.move(thing.id, round(x, 2), round(y, 2)))

    def _things_of(self, key: int, entity: Entity) -> Sequence[Thing]:
        ids, world = self._ids[key], self._world
        if entity.role is Role.SCENERY:
            props = world.inactive.between(entity.fields["x"] - 1.0, entity.fields["x"] + 1.0)
        else:
            props = world.inactive.everything() if not all(map(world.thing, ids)) else []
        active = [thing for thing in map(world.thing, ids) if thing]
        return [*active, *(prop for prop in props if prop.id in ids)]

    def _reshape(self, rise_m: Heights) -> None:
        """Adds the rise to the flight's own ground, so that craters are kept."""
        moved = np.flatnonzero(rise_m)
        for run in np.split(moved, np.flatnonzero(np.diff(moved) > 8) + 1) if len(moved) else ():
            for first in range(run[0], run[-1] + 1, limits.MAX_POINTS_PER_EDIT):
                end, terrain = (
                    min(first + limits.MAX_POINTS_PER_EDIT, run[-1] + 1),
                    self._world.terrain,
                )
                heights = np.array([terrain.point(at) for at in range(first, end)])
                heights += rise_m[first:end]
                heights = heights.round(4).clip(limits.LOWEST_GROUND_M, limits.HIGHEST_GROUND_M)
                self._send(edits.ground(first, heights.tolist()))

    def _flush_if_full(self) -> None:
        """Steps the flight if the waiting edits have reached the limit for one tick."""
        if (
            len(self._waiting) >= MAX_TICK_EDITS
            or sum(map(len, self._waiting)) > MAX_TICK_EDIT_BYTES // 2
        ):
            self.flush()

    def _send(self, edit: bytes) -> None:
        self._flush_if_full()
        if self._edited_game is None:
            self._edited_game = Angels22()
            self._edited_game.restore(self.flight.game.world)
        try:
            self._edited_game.apply(edit)
        except ReplayError as error:
            self._on_warning(f"this change must wait for the next flight: {error}")
        else:
            self._waiting.append(edit)
            self._scene = None

    def _match(self, thing: int, key: int) -> None:
        if thing not in self._keys:
            self._keys[thing] = key
            self._ids[key].append(thing)

    def _match_combatant(self, id: int) -> None:
        world = self.flight.game.world
        thing = world.thing(id)
        if id == world.seats[0].jet:
            self._match(id, self._seats[0])
        elif isinstance(thing, Combatant) and thing.placement.number != UNLISTED:
            self._match(id, self._listed[thing.placement.number])

    def _match_first_things(self) -> None:
        """A combatant is matched by its placement, and anything else by model and position."""
        world, draft = self.flight.game.world, self._draft
        waiting = defaultdict(list)
        for key, placement in zip(self._listed, world.setup.placements, strict=False):
            waiting[placement.model.name, placement.x].append(key)
        for key in draft.keys(Role.SCENERY):
            waiting[draft.entities[key].fields["model"], draft.entities[key].fields["x"]].append(
                key
            )
        for thing in [*world.active, *world.inactive.everything()]:
            if isinstance(thing, Combatant):
                self._match_combatant(thing.id)
            elif keys := waiting[thing.model.name, thing.x]:
                self._match(thing.id, keys.pop(0))


def _without_position(entity: Entity) -> dict[str, object]:
    return {key: value for key, value in entity.fields.items() if key not in _PLACE_KEYS}
