"""Angels 22 as the replay toolkit sees it."""

import json
from collections.abc import Callable, Mapping, Sequence
from operator import is_not
from typing import Any

from flight import GAME_NAME
from replay import ReplayError
from sim import queries
from sim.edits import apply_edit
from sim.events import Event
from sim.scene import Scene
from sim.setup.reader import read_setup
from sim.setup.table import SetupError
from sim.units import RULESET, TICK_RATE
from sim.world import World, start

# Room for the largest map and the most things. Parsed, hostile JSON takes 45 times its size.
_MAX_JSON_BYTES = 4 << 20

# The base size of a saved world covers this many active things and changed blocks of ground.
_BASE_SAVED_BYTES, _BASE_THINGS, _BASE_BLOCKS = 40_000, 400, 64
_THING_BYTES, _BLOCK_BYTES = 500, 4_500


class Angels22:
    """Setups and edits are JSON; the rules check them."""

    name = GAME_NAME
    ruleset = RULESET
    tick_rate = TICK_RATE
    subsystems: tuple[str, ...] = queries.SUBSYSTEMS

    world: World
    extra_summary: Callable[[], Mapping[str, object]] = dict  # A flight adds its score here.

    @property
    def saved_bytes(self) -> int:
        """An estimate, so that a playhead keeps fewer keyframes of a crowded or cratered world."""
        world = self.world
        reshaped = sum(map(is_not, world.terrain.blocks, world.setup.terrain.blocks))
        return (
            _BASE_SAVED_BYTES
            + _THING_BYTES * max(len(world.active) - _BASE_THINGS, 0)
            + _BLOCK_BYTES * max(reshaped - _BASE_BLOCKS, 0)
        )

    def start(self, setup: bytes, seed: int, seats: int, ruleset: int) -> None:
        try:
            checked = read_setup(_decoded(setup, "setup"), seed, ruleset)
        except SetupError as error:
            raise ReplayError(f"the setup is faulty: {error.args[0][0]}") from error
        if len(checked.seats) != seats:
            raise ReplayError(f"the setup has {len(checked.seats)} seats, not {seats}")
        self.world = start(checked)

    def apply(self, edit: bytes) -> None:
        try:
            apply_edit(self.world, _decoded(edit, "edit"))
        except SetupError as error:
            raise ReplayError(f"an edit is faulty: {error.args[0][0]}") from None

    def step(self, commands: Sequence[int]) -> Sequence[Event]:
        return self.world.step(commands)

    def digests(self) -> Sequence[bytes]:
        return queries.digests_of(self.world)

    def save(self) -> World:
        return self.world.clone()

    def restore(self, saved: World) -> None:
        self.world = saved.clone()

    def describe(self) -> Mapping[str, object]:
        return queries.fields_of(self.world)

    def summary(self) -> Mapping[str, Any]:
        world = self.world
        return {
            "outcome": world.progress.outcome or None,
            "kills": [seat.kills for seat in world.seats],
            "deaths": [seat.deaths for seat in world.seats],
            **self.extra_summary(),
        }

    def scene(self) -> Scene:
        return queries.scene_of(self.world)


def encode(data: Mapping[str, object]) -> bytes:
    """A setup or an edit as bytes. Keys keep their order, which numbers the models."""
    return json.dumps(data, separators=(",", ":"), allow_nan=False).encode()


def _decoded(data: bytes, what: str) -> object:
    if len(data) > _MAX_JSON_BYTES:
        raise ReplayError(f"the {what} is past the limit of {_MAX_JSON_BYTES >> 20} MB")
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        raise ReplayError(f"the {what} is not valid JSON") from None
