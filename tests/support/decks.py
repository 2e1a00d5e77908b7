"""Worlds with one airfield, and a pilot who does nothing but land on it."""

import math

from flight.autopilot import tactics
from flight.autopilot.controls import FlightControls
from sim import commands
from sim.events import Kind
from sim.phases import Phase
from sim.queries import scene_of
from sim.things.aerodynamics import approach_speed
from sim.things.airfield import GLIDE_SLOPE
from sim.units import TICK_RATE
from tests.support.worlds import friend, jet_of, of_kind, world_of

CARRIER, RUNWAY = "fleet_carrier", "airstrip"
FIELD_X = 4000
ALOFT = {"model": "kestrel", "x": 2500, "y": 200}
ABOARD = {"model": "kestrel", "on": "home"}

_LOOK_TICKS = 3


def airfield_world(model, *things, seat=ALOFT, field=None, **keys):
    """The world and its airfield, which is called "home" and faces east."""
    keys.setdefault("ground", -60.0 if "carrier" in model else 20.0)
    world = world_of(friend(model, FIELD_X, name="home", **field or {}), *things, seat=seat, **keys)
    return world, world.combatants[0]


def put_on_final(jet, field, *, long_m=0.0, out_m=30.0, direction=1.0, sink_mps=None, pace=1.0):
    """Gear down and `out_m` from touching, on a path that ends `long_m` past the aiming point."""
    jet.gear, jet.gear_wanted, jet.airfield = 1.0, True, field.id
    speed_mps = approach_speed(jet) * pace
    jet.face(direction)
    jet.vx = direction * speed_mps + field.vx
    jet.vy = -(speed_mps * GLIDE_SLOPE if sink_mps is None else sink_mps)
    jet.x = field.aim_x(direction) + direction * (long_m - out_m)
    jet.y = field.deck_y() + jet.airframe.wheels_m - jet.vy * out_m / speed_mps
    jet.angle = math.atan2(jet.vy + 0.1 * speed_mps, jet.vx)


def landing_command(world, field, seat=0):
    """What the autopilot would do to land, and a press of whatever moves the deck cycle on."""
    jet = jet_of(world, seat)
    if not jet.in_control():
        buttons = {Phase.DIALOG: commands.TAKEOFF, Phase.READY: commands.UP}
        return buttons.get(jet.phase, 0) & ~jet.command
    if world.tick % _LOOK_TICKS:
        return jet.command
    scene = scene_of(world)
    view = scene.jet(seat)
    controls = FlightControls(scene, view, view.airplane, jet.command)
    return tactics.land(controls, scene.find(field.id), scene.seats[seat].approach)


def fly_until(world, field, phase, seconds=120):
    """Flies the first seat round the cycle as far as a phase, and returns the events."""
    jet, events = jet_of(world), []
    for _ in range(seconds * TICK_RATE):
        events += world.step([landing_command(world, field)])
        assert jet.alive(), of_kind(events, Kind.KILL)[-1].label
        if jet.phase is phase:
            return events
    raise AssertionError(f"still {jet.phase} and not {phase}")


def phases_of(events, jet):
    return [Phase(event.label) for event in of_kind(events, Kind.PHASE) if event.thing == jet.id]
