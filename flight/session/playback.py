"""A recording of Angels 22, open at any moment."""

import math
from collections.abc import Sequence

from flight.game import Angels22
from flight.session.history import History
from flight.session.history_writer import append_step
from flight.session.moment import Moment
from flight.terrain.relief import Relief
from replay import Playhead, Recording
from sim.events import Event, Kind
from sim.scene import Scene
from sim.setup.reader import Setup
from sim.setup.table import plain

# Enough for a keyframe every second of ten minutes. A battle's are twice the usual size.
_KEYFRAME_BYTES = 28 << 20


class Playback:
    """The history fills as the playhead first passes each tick, by seeking or by indexing."""

    def __init__(self, recording: Recording, budget_bytes: int = _KEYFRAME_BYTES) -> None:
        self.recording = recording
        self.history = History()
        self.goals: set[int] = set()  # The things in the history that an objective marks.
        self.relief = Relief.from_bytes(recording.header.attachment)
        self._game = Angels22()
        self.playhead = Playhead(
            recording, self._game, on_tick=self._on_tick, budget_bytes=budget_bytes
        )
        self.setup: Setup = self._game.world.setup
        self._scene: Scene = self._game.scene()

    @property
    def ticks(self) -> int:
        return self.playhead.length

    def moment(self, time: float) -> Moment:
        """At a time in ticks, which is kept within the recording."""
        tick = min(max(math.ceil(time), 0), self.ticks)
        if self._scene.tick != tick:
            self.playhead.seek(tick)
            self._scene = self._game.scene()
        return Moment(min(max(time, 0.0), self._scene.tick), self._scene, self.history, self.relief)

    def index(self, seconds: float) -> bool:
        """Simulates ahead for about this long. True once the whole recording is indexed."""
        return self.playhead.index(seconds)

    def index_to(self, tick: int) -> None:
        """Makes sure that the history reaches `tick`, or the end."""
        if min(tick, self.ticks) > self.playhead.indexed:
            self.playhead.seek(min(tick, self.ticks))

    def _on_tick(self, tick: int, events: Sequence[Event]) -> None:
        append_step(self.history, self._game, events)
        if any(event.kind is Kind.SPAWN for event in events):
            self._find_goals()

    def _find_goals(self) -> None:
        world = self._game.world
        marks = {world.setup.groups.get(plain(each.group)) for each in world.setup.objectives}
        self.goals.update(it.id for it in world.combatants if marks & {*it.placement.groups})
