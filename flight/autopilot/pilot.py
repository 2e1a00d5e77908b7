"""What the autopilot does next. It knows no mission: it goes by the objectives on screen."""

from flight.autopilot import tactics
from flight.autopilot.controls import FlightControls
from sim import commands
from sim.phases import Phase
from sim.scene import Scene, ThingView
from sim.setup.table import plain
from sim.things.sensors import hostile
from sim.trig import sign
from sim.units import AIR, NEVER, NOBODY

# The autopilot decides at a person's reaction rate, and holds the controls in between.
DECISION_TICKS = 3

_DEFENCE_M = 650.0
_LOW_HEALTH = 0.35
_LOW_FUEL = 0.2

# It waits in the hangar and on the catapult, so that a viewer can follow.
_PAUSE_TICKS = 60


class Autopilot:
    def __init__(self, seat: int = 0) -> None:
        self.seat = seat
        self._command = 0
        self._target = NOBODY

    def command(self, scene: Scene) -> int:
        if scene.tick % DECISION_TICKS == 0:
            jet = scene.jet(self.seat)
            if jet is None or jet.airplane is None or jet.wrecked_tick != NEVER:
                self._command = 0
            else:
                controls = FlightControls(scene, jet, jet.airplane, self._command)
                self._command = self._decide(controls)
        return self._command

    def _decide(self, controls: FlightControls) -> int:
        state = controls.state
        if state.phase not in (Phase.FLYING, Phase.APPROACH):
            buttons = {Phase.DIALOG: controls.tap(commands.TAKEOFF), Phase.READY: commands.UP}
            buttons[Phase.LOADOUT] = buttons[Phase.DIALOG]
            return buttons.get(state.phase, 0) if state.phase_ticks > _PAUSE_TICKS else 0
        flare = commands.FLARE if _is_chased_by(controls, "heat_seeker", 420.0) else 0
        if _is_chased_by(controls, "radar_missile", 1100.0):
            return flare | tactics.fly_low(controls)
        return flare | self._fly(controls)

    def _fly(self, controls: FlightControls) -> int:
        jet, scene = controls.jet, controls.scene
        living = [thing for thing in scene.things if thing.domain and not thing.gone]
        marked = _objective_targets(scene, living)
        homes = [thing for thing in living if thing.airfield and thing.side == jet.side]
        called_home = [thing for thing in homes if thing in marked]
        home = min(called_home or homes, key=controls.distance_m, default=None)
        wanted = [thing for thing in marked if thing.side != jet.side]
        if not wanted and not called_home:
            wanted = [thing for thing in living if hostile(jet.side, thing.side)]

        attackers = _attackers(controls, living)
        target = self._choose(controls, attackers or wanted)
        low = jet.health < _LOW_HEALTH or controls.state.fuel < _LOW_FUEL
        needs_service = low and not attackers
        out_of_arms = bool(wanted) and target is None
        finishing = controls.state.phase is Phase.APPROACH and (called_home or needs_service)
        if home and (needs_service or out_of_arms or finishing or (called_home and target is None)):
            return tactics.land(controls, home, scene.seats[self.seat].approach)
        return controls.gear(False) | _engage(controls, target, marked)

    def _choose(self, controls: FlightControls, candidates: list[ThingView]) -> ThingView | None:
        """The nearest target that it can damage, with a bonus for the current one."""

        def cost(thing: ThingView) -> float:
            behind = (thing.x - controls.jet.x) * controls.direction < 0.0
            bonus_m = 350.0 if thing.id == self._target else 0.0
            return controls.distance_m(thing) + (900.0 if behind else 0.0) - bonus_m

        armed = (it for it in sorted(candidates, key=cost) if tactics.weapon_for(controls, it))
        target = next(armed, None)
        self._target = target.id if target else NOBODY
        return target


def _engage(controls: FlightControls, target: ThingView | None, marked: list[ThingView]) -> int:
    weapon = tactics.weapon_for(controls, target) if target else None
    if target is None or weapon is None:
        jet, terrain = controls.jet, controls.scene.terrain
        centre_x = marked[0].x if marked else terrain.length_m / 2.0
        far = abs(centre_x - jet.x) > (700.0 if marked else terrain.length_m * 0.4)
        direction = sign(centre_x - jet.x) if far else controls.direction
        return controls.cruise(direction, terrain.surface(jet.x) + 200.0, 0.55)
    if target.domain == AIR:
        return tactics.dogfight(controls, target)
    return tactics.strike(controls, target, weapon)


def _objective_targets(scene: Scene, living: list[ThingView]) -> list[ThingView]:
    groups = {each.group for each in scene.objectives if each.status == "active" and each.group}
    return [thing for thing in living if {plain(thing.name), plain(thing.group)} & groups]


def _attackers(controls: FlightControls, living: list[ThingView]) -> list[ThingView]:
    """Enemy fighters that are too close to ignore, if there is anything to fight them with."""
    return [
        thing
        for thing in living
        if thing.model.type == "airplane"
        and thing.domain == AIR
        and hostile(controls.jet.side, thing.side)
        and controls.distance_m(thing) < _DEFENCE_M
        and tactics.weapon_for(controls, thing)
    ]


def _is_chased_by(controls: FlightControls, missile_type: str, within_m: float) -> bool:
    return controls.state.threatened and any(
        thing.model.type == missile_type
        and thing.target == controls.jet.id
        and controls.distance_m(thing) < within_m
        for thing in controls.scene.things
    )
