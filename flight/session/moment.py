"""One instant of a flight: all that a frame, a camera or a sound may depend on."""

from dataclasses import dataclass

from flight.session.history import History, Rows
from flight.terrain.relief import Relief
from sim.events import Kind
from sim.scene import Scene, ThingView
from sim.trig import wrap


@dataclass(frozen=True)
class Moment:
    """`time` is in ticks and may lie between two; `scene` is the world at the later one.

    The history may extend past this moment. Only a director may read that part: a picture
    that did would differ between live play and a replay.
    """

    time: float
    scene: Scene
    history: History
    relief: Relief | None = None  # Of a mission that was made from a height image.

    @property
    def blend(self) -> float:
        """How far things have come from their previous pose, from 0 to 1."""
        return 1.0 - (self.scene.tick - self.time)

    def pose(self, thing: ThingView) -> tuple[float, float, float]:
        """Where a thing is at this instant: x, y and angle."""
        behind = self.scene.tick - self.time
        if not behind:
            return thing.x, thing.y, thing.angle
        return (
            thing.x - (thing.x - thing.previous_x) * behind,
            thing.y - (thing.y - thing.previous_y) * behind,
            thing.angle - wrap(thing.angle - thing.previous_angle) * behind,
        )

    def recent_events(self, ticks: int, *kinds: Kind) -> Rows:
        """The event rows of the last `ticks` steps. A row's age is `time - row["tick"]`."""
        return self.history.events(self.scene.tick - ticks, self.scene.tick, *kinds)

    def recent_samples(self, ticks: int) -> Rows:
        """The sample rows of the last `ticks` steps, none of them later than this instant."""
        return self.history.samples(self.scene.tick - ticks, int(self.time) + 1)
