"""The world as others may see it: a copy, made on request, that later ticks leave alone."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from sim.phases import Phase
from sim.units import NEVER, NOBODY

if TYPE_CHECKING:
    from sim.setup.models import Model, Weapon
    from sim.setup.reader import Setup
    from sim.terrain.ground import Terrain
    from sim.terrain.scenery import Scenery
    from sim.weather import Weather


@final
class ThingView:
    """One thing.

    (x, y) is the centre of what flies, the foot of what stands, a ship's waterline and a
    bridge's roadway. `angle` is where its front points, anticlockwise from east. `facing` is 1
    when its top is anticlockwise from its front, and -1 when it is mirrored: a tank heading west
    has angle pi and facing -1. The `previous_` fields are its pose one tick ago.
    """

    def __init__(self, id: int, model: Model, side: int) -> None:
        self.id = id
        self.model = model
        self.side = side
        self.name = ""
        self.group = ""
        self.x = 0.0
        self.y = 0.0
        self.angle = 0.0
        self.facing = 1.0
        self.previous_x = 0.0
        self.previous_y = 0.0
        self.previous_angle = 0.0
        self.vx = 0.0
        self.vy = 0.0
        self.born_tick = 0
        self.health = 1.0  # A fraction of the model's.
        self.wrecked_tick = NEVER  # Shot down, sinking, ruined or (a tree) felled.
        self.burnt_tick = NEVER  # When a tree caught fire.
        self.gone = False  # It ended during the last tick, and is here to be drawn on its way.
        self.domain = 0  # AIR, GROUND, SEA or UNDERSEA while it can be attacked, else 0.
        self.owner = NOBODY  # Who fired a projectile.
        self.target = NOBODY
        self.thrusting = False  # A rocket motor burns.
        self.aims: list[float] = []  # Where each turret points, anticlockwise from east.
        self.airplane: AirplaneView | None = None
        self.airfield: AirfieldView | None = None


@final
class MountView:
    def __init__(self, weapon: Weapon | None, rounds: int) -> None:
        self.weapon = weapon  # None on an empty pylon.
        self.rounds = rounds


@final
class AirplaneView:
    """What an airplane, bomber or transport adds. Gear, wings and fuel run from 0 to 1."""

    def __init__(self) -> None:
        self.seat = -1
        self.phase = Phase.FLYING
        self.phase_ticks = 0
        self.airfield = NOBODY  # The one that it is on, or the nearest friendly one.
        self.roll = 0.0  # Radians still to go, from pi down to 0, to lie as `facing` says.
        self.previous_roll = 0.0
        self.gear = 0.0  # 1 is down; the hook goes with it.
        self.gear_wanted = False
        self.folded = 0.0
        self.throttle = 0.0
        self.afterburner = False
        self.airbrake = False
        self.stick = 0.0
        self.stalled = False
        self.threatened = False  # A missile is homing on it.
        self.fuel = 1.0
        self.mass_kg = 0.0
        self.stall_mps = 0.0  # At this mass, with the gear as it is.
        self.approach_mps = 0.0
        self.guns: list[MountView] = []
        self.pylons: list[MountView] = []
        self.selected = 0  # The pylon that `release` fires.
        self.flares = 0
        self.grade = ""  # Of its last landing.


@final
class AirfieldView:
    """What a carrier or a runway adds. Places are world x at this tick."""

    def __init__(self) -> None:
        self.deck_y = 0.0
        self.open = True  # False while a runway is cratered.
        self.hangar_x = 0.0  # A carrier's elevator, or a runway's shelter.
        self.elevator = 0.0  # From 0, flush with the deck, to 1, `hangar_depth_m` below it.
        self.hangar_depth_m = 0.0
        self.wires_x: list[float] = []
        self.caught_wire = -1  # An index into `wires_x`, with that wire stretched to `hook_x`.
        self.hook_x = 0.0
        self.catapults_x: list[float] = []  # Where a jet's centre stands when it is ready.
        self.deflectors: list[float] = []  # Behind each catapult, from 0 (flat) to 1 (raised).


@final
class ApproachView:
    """The way down to an airfield: wheels that pass through each gate touch at `aim_x`."""

    def __init__(self, direction: float, aim_x: float, deck_y: float, slope: float) -> None:
        self.direction = direction
        self.aim_x = aim_x
        self.deck_y = deck_y
        self.slope = slope
        self.gates: list[tuple[float, float]] = []  # Centres, the nearest to the deck first.
        self.gate_half_height_m = 0.0
        self.touchdown_x: float | None = None  # Where the present path meets the deck's level.


@final
class SeatView:
    def __init__(self, name: str, side: int) -> None:
        self.name = name
        self.side = side
        self.jet = NOBODY  # Its last jet, which may be a wreck or gone.
        self.command = 0
        self.lives = 0  # Jets left, the present one included, or -1 for no limit.
        self.kills = 0
        self.deaths = 0
        self.approach: ApproachView | None = None  # While a friendly airfield is near.


@final
class ObjectiveView:
    def __init__(self, name: str, text: str, status: str, group: str) -> None:
        self.name = name
        self.text = text
        self.status = status  # "hidden", "active", "done" or "failed"
        self.group = group  # The name or group to mark on screen, if any.


@final
class Scene:
    """The world after `tick` steps. `things` are the active ones, in id order."""

    def __init__(
        self, tick: int, setup: Setup, terrain: Terrain, scenery: Scenery, weather: Weather
    ) -> None:
        self.tick = tick
        self.setup = setup
        self.terrain = terrain
        self.weather = weather
        self.things: list[ThingView] = []
        self.seats: list[SeatView] = []
        self.objectives: list[ObjectiveView] = []
        self.outcome: str | None = None
        self.scenery = scenery

    def find(self, thing: int) -> ThingView | None:
        """An active thing, by id."""
        for view in self.things:
            if view.id == thing:
                return view
        return None

    def jet(self, seat: int) -> ThingView | None:
        return self.find(self.seats[seat].jet)

    def inactive(self, left_x: float, right_x: float) -> list[ThingView]:
        """The trees, rocks and wrecks that stand between two places."""
        return [prop.view() for prop in self.scenery.between(left_x, right_x)]
