"""A jet's view of one scene, and the stick and throttle commands that steer it."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from sim import commands
from sim.scene import AirplaneView, Scene, ThingView
from sim.setup.models import Weapon
from sim.things import steering
from sim.trig import sign, wrap

CLEARANCE_M = 40.0


@dataclass(frozen=True)
class FlightControls:
    scene: Scene
    jet: ThingView
    state: AirplaneView
    held: int  # The last command, since some buttons work only as they go down.

    @property
    def direction(self) -> float:
        return sign(self.jet.vx)

    @property
    def speed_mps(self) -> float:
        return math.hypot(self.jet.vx, self.jet.vy)

    @property
    def path(self) -> float:
        return math.atan2(self.jet.vy, self.jet.vx)

    @property
    def gun(self) -> Weapon | None:
        return next((gun.weapon for gun in self.state.guns if gun.rounds), None)

    def store(self, matches: Callable[[Weapon], bool]) -> Weapon | None:
        """The first remaining store that matches."""
        left = [pylon.weapon for pylon in self.state.pylons if pylon.weapon and pylon.rounds]
        return next(filter(matches, left), None)

    def distance_m(self, thing: ThingView) -> float:
        return math.hypot(thing.x - self.jet.x, thing.y - self.jet.y)

    def bearing(self, x: float, y: float) -> float:
        return math.atan2(y - self.jet.y, x - self.jet.x)

    def angle_off_nose(self, x: float, y: float) -> float:
        return abs(wrap(self.bearing(x, y) - self.jet.angle))

    def tap(self, button: int) -> int:
        return 0 if self.held & button else button

    def gear(self, down: bool) -> int:
        return self.tap(commands.GEAR) if self.state.gear_wanted != down else 0

    def fire(self, weapon: Weapon, now: bool) -> int:
        """Selects a store and, once it is selected, releases it if `now` is true."""
        if self.state.pylons[self.state.selected].weapon is not weapon:
            return self.tap(commands.NEXT)
        return commands.RELEASE if now else 0

    def cruise(self, direction: float, height_y: float, throttle: float = 0.7) -> int:
        return self.steer(steering.cruise(direction, height_y - self.jet.y), throttle)

    def steer(
        self, wanted: float, throttle: float, aiming: bool = False, clearance_m: float = CLEARANCE_M
    ) -> int:
        """Turns its path, or when `aiming` its nose, to a course that also misses the ground."""
        jet, terrain = self.jet, self.scene.terrain
        safe = steering.clear_of_ground(wanted, terrain, jet.x, jet.y, clearance_m)
        stalls = self.speed_mps / self.state.stall_mps
        present = jet.angle if aiming else self.path
        turn = steering.turn_toward(safe, present, jet.y - terrain.surface(jet.x), stalls)
        if stalls < 1.8 or (abs(turn) == 1.0 and stalls < 2.8):
            throttle = 1.0
        lever = 0
        if abs(throttle - self.state.throttle) > 0.08:
            lever = commands.FASTER if throttle > self.state.throttle else commands.SLOWER
        return lever | commands.stick(turn * jet.facing)
