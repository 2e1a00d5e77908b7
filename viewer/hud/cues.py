"""When to tell a pilot to pull up, and when to turn back."""

from collections.abc import Sequence
from math import atan2, cos, hypot, pi, sin

from sim.scene import AirplaneView, ApproachView, Scene, ThingView
from sim.setup.models import Airframe
from sim.terrain.ground import Terrain
from sim.trig import sign
from sim.units import GRAVITY_MPS2

_REACTION_S = 0.8  # To see the warning, press the key and get the stick over.
_STEP_S, _STEPS = 0.1, 35
_CLEARANCE_M = 4.0

_OVERSHOT_M = 900.0  # Up to here, a pilot may be making room for another pass.
_PAST_THE_DECK_M = 350.0
_BEYOND_THE_GATES_M = 150.0
_MAP_END_M = 500.0
_LOW = 0.5  # Of health or fuel.


def must_pull_up(jet: ThingView, airplane: AirplaneView, terrain: Terrain) -> bool:
    """Whether the jet would meet the ground if its pilot took a moment more to pull hard."""
    if airplane.gear_wanted or not isinstance(jet.model, Airframe):
        return False
    speed_mps, direction = max(hypot(jet.vx, jet.vy), 1.0), sign(jet.vx)
    lift_mps2 = GRAVITY_MPS2 * (speed_mps / airplane.stall_mps) ** 2
    turn_radps = min(jet.model.turn_radps, lift_mps2 / speed_mps)
    x, y, climb = jet.x, jet.y, atan2(jet.vy, abs(jet.vx))
    for step in range(_STEPS):
        if step * _STEP_S >= _REACTION_S:
            climb = min(climb + turn_radps * _STEP_S, pi / 2)
        x += direction * speed_mps * cos(climb) * _STEP_S
        y += speed_mps * sin(climb) * _STEP_S
        if y < terrain.surface(x) + _CLEARANCE_M:
            return True
    return False


def way_up(jet: ThingView) -> str:
    """The button that takes the nose away from the ground. Upside down, that is a push."""
    return "down" if jet.vx * jet.facing < -abs(jet.vy) / 2 else "up"


def must_turn_back(
    scene: Scene, jet: ThingView, goals: Sequence[ThingView], approach: ApproachView | None
) -> bool:
    """Whether the jet is flying off the map, or away from all that its objectives point to."""
    direction = sign(jet.vx)
    if jet.airplane is None or jet.airplane.gear_wanted or abs(jet.vy) > abs(jet.vx):
        return False
    if not 0.0 < jet.x + direction * _MAP_END_M < scene.terrain.length_m:
        return True
    if approach and any(goal.id == jet.airplane.airfield for goal in goals):
        to_go_m = (approach.aim_x - jet.x) * approach.direction
        if direction == approach.direction:
            return to_go_m < -_PAST_THE_DECK_M
        return to_go_m > abs(approach.gates[-1][0] - approach.aim_x) + _BEYOND_THE_GATES_M
    overshot = all((jet.x - goal.x) * direction > _OVERSHOT_M for goal in goals)
    return bool(goals) and overshot and not _is_going_for_service(scene, jet, jet.airplane)


def _is_going_for_service(scene: Scene, jet: ThingView, airplane: AirplaneView) -> bool:
    spent = any(pylon.weapon and not pylon.rounds for pylon in airplane.pylons)
    return (spent or jet.health < _LOW or airplane.fuel < _LOW) and any(
        thing.airfield and thing.side == jet.side and (thing.x - jet.x) * jet.vx > 0.0
        for thing in scene.things
    )
