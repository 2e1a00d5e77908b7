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
from sim.units import TICK_RATE

# Enough for a keyframe every second of ten minutes. A battle's are twice the usual size.
_KEYFRAME_BYTES = 28 << 20
_MAX_RESPAWN_TICKS = 30 * TICK_RATE
_SEAT_KINDS = Kind.SPAWN, Kind.KILL  # Their value is a seat, if they are about its jet.


class Playback:
    """The history fills as the playhead first passes each tick, by seeking or by indexing.

    Writing it costs more than the rules do, so before `history_from` it may keep no more than the
    spawns and the losses of the seats' jets.
    """

    def __init__(
        self, recording: Recording, budget_bytes: int = _KEYFRAME_BYTES, history_from: int = 0
    ) -> None:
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
        # A camera waits where its jet was last seen, so a long wait needs the old history.
        long_waits = self._game.world.tuning.flight.respawn_ticks > _MAX_RESPAWN_TICKS
        self._history_from = 0 if long_waits else history_from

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
        if tick < self._history_from:
            events_of_jets = [it for it in events if it.kind in _SEAT_KINDS and it.value >= 0]
            if not events_of_jets:
                return
            if not any(map(self._is_last_loss, events_of_jets)):
                self.history.skip_to(tick - 1)
                self.history.append(events_of_jets)
                return
            self._history_from = tick
        self.history.skip_to(tick - 1)
        append_step(self.history, self._game, events)
        if tick == self._history_from or any(event.kind is Kind.SPAWN for event in events):
            self._find_goals()

    def _is_last_loss(self, event: Event) -> bool:
        """The seat's camera will stay where that jet ends, so all that follows is kept."""
        return event.kind is Kind.KILL and self._game.world.seats[int(event.value)].lives in (0, 1)

    def _find_goals(self) -> None:
        world = self._game.world
        marks = {world.setup.groups.get(plain(each.group)) for each in world.setup.objectives}
        self.goals.update(it.id for it in world.combatants if marks & {*it.placement.groups})
