"""What the autopilot does next. It knows no mission: it goes by the objectives on screen."""

from flight.autopilot import tactics
from flight.autopilot.cockpit import Cockpit
from sim import commands
from sim.phases import Phase
from sim.scene import Scene, ThingView
from sim.setup.table import plain
from sim.things.sensors import hostile
from sim.trig import sign
from sim.units import AIR, NEVER, NOBODY

# It looks as often as a quick person might, and holds the controls in between.
_LOOK_TICKS = 3

_DEFENCE_M = 650.0
_LOW_HEALTH = 0.35
_LOW_FUEL = 0.2

# A moment's pause in the hangar and on the catapult, for those who watch.
_PAUSE_TICKS = 60


class Autopilot:
    def __init__(self, seat: int = 0) -> None:
        self.seat = seat
        self._command = 0
        self._target = NOBODY

    def command(self, scene: Scene) -> int:
        if scene.tick % _LOOK_TICKS == 0:
            jet = scene.jet(self.seat)
            if jet is None or jet.airplane is None or jet.wrecked_tick != NEVER:
                self._command = 0
            else:
                self._command = self._decide(Cockpit(scene, jet, jet.airplane, self._command))
        return self._command

    def _decide(self, cockpit: Cockpit) -> int:
        state = cockpit.state
        if state.phase not in (Phase.FLYING, Phase.APPROACH):
            buttons = {Phase.DIALOG: cockpit.tap(commands.TAKEOFF), Phase.READY: commands.UP}
            buttons[Phase.LOADOUT] = buttons[Phase.DIALOG]
            return buttons.get(state.phase, 0) if state.phase_ticks > _PAUSE_TICKS else 0
        flare = commands.FLARE if _is_chased_by(cockpit, "heat_seeker", 420.0) else 0
        if _is_chased_by(cockpit, "radar_missile", 1100.0):
            return flare | tactics.hug_the_ground(cockpit)
        return flare | self._fly(cockpit)

    def _fly(self, cockpit: Cockpit) -> int:
        jet, scene = cockpit.jet, cockpit.scene
        living = [thing for thing in scene.things if thing.domain and not thing.gone]
        marked = _marked(scene, living)
        homes = [thing for thing in living if thing.airfield and thing.side == jet.side]
        called_home = [thing for thing in homes if thing in marked]
        home = min(called_home or homes, key=cockpit.distance_m, default=None)
        wanted = [thing for thing in marked if thing.side != jet.side]
        if not wanted and not called_home:
            wanted = [thing for thing in living if hostile(jet.side, thing.side)]

        attackers = _attackers(cockpit, living)
        target = self._choose(cockpit, attackers or wanted)
        spent = not attackers and (jet.health < _LOW_HEALTH or cockpit.state.fuel < _LOW_FUEL)
        out_of_arms = bool(wanted) and target is None
        finishing = cockpit.state.phase is Phase.APPROACH and (called_home or spent)
        if home and (spent or out_of_arms or finishing or (called_home and target is None)):
            return tactics.land(cockpit, home, scene.seats[self.seat].approach)
        return cockpit.gear(False) | _engage(cockpit, target, marked)

    def _choose(self, cockpit: Cockpit, candidates: list[ThingView]) -> ThingView | None:
        """The nearest that it can hurt, with a liking for the one that it is already after."""

        def cost(thing: ThingView) -> float:
            behind = (thing.x - cockpit.jet.x) * cockpit.direction < 0.0
            liking_m = 350.0 if thing.id == self._target else 0.0
            return cockpit.distance_m(thing) + (900.0 if behind else 0.0) - liking_m

        armed = (it for it in sorted(candidates, key=cost) if tactics.weapon_for(cockpit, it))
        target = next(armed, None)
        self._target = target.id if target else NOBODY
        return target


def _engage(cockpit: Cockpit, target: ThingView | None, marked: list[ThingView]) -> int:
    weapon = tactics.weapon_for(cockpit, target) if target else None
    if target is None or weapon is None:
        jet, terrain = cockpit.jet, cockpit.scene.terrain
        centre_x = marked[0].x if marked else terrain.length_m / 2.0
        far = abs(centre_x - jet.x) > (700.0 if marked else terrain.length_m * 0.4)
        direction = sign(centre_x - jet.x) if far else cockpit.direction
        return cockpit.cruise(direction, terrain.surface(jet.x) + 200.0, 0.55)
    if target.domain == AIR:
        return tactics.dogfight(cockpit, target)
    return tactics.strike(cockpit, target, weapon)


def _marked(scene: Scene, living: list[ThingView]) -> list[ThingView]:
    groups = {each.group for each in scene.objectives if each.status == "active" and each.group}
    return [thing for thing in living if {plain(thing.name), plain(thing.group)} & groups]


def _attackers(cockpit: Cockpit, living: list[ThingView]) -> list[ThingView]:
    """Enemy fighters that are too close to ignore, if there is anything to fight them with."""
    return [
        thing
        for thing in living
        if thing.model.type == "airplane"
        and thing.domain == AIR
        and hostile(cockpit.jet.side, thing.side)
        and cockpit.distance_m(thing) < _DEFENCE_M
        and tactics.weapon_for(cockpit, thing)
    ]


def _is_chased_by(cockpit: Cockpit, missile_type: str, within_m: float) -> bool:
    return cockpit.state.threatened and any(
        thing.model.type == missile_type
        and thing.target == cockpit.jet.id
        and cockpit.distance_m(thing) < within_m
        for thing in cockpit.scene.things
    )
