"""Scripted flying for the golden recordings: all that the autopilot would never do."""

import random
from collections import defaultdict
from typing import NamedTuple

from flight import edits
from flight.autopilot import Autopilot
from flight.session.live import Flight
from sim import commands
from sim.commands import DOWN, GEAR, LOADOUT, SLOWER, UP
from sim.phases import Phase
from sim.scene import Scene, ThingView
from sim.terrain.ground import SPACING_M
from sim.units import TICK_RATE

_SEED = 22
_SHORT_TICKS = 30 * TICK_RATE


def mash_buttons(flight: Flight) -> None:
    """Stalls, crashes, and fires at nothing."""
    rng = random.Random(_SEED)
    buttons = list(commands.BUTTONS.values())
    while flight.tick < _SHORT_TICKS:
        held = [
            sum(rng.sample(buttons, 3)) | commands.stick(rng.uniform(-1, 1))
            for _ in flight.setup.seats
        ]
        for _ in range(rng.randint(1, 30)):
            flight.step(held)


def make_every_edit(flight: Flight) -> None:
    """Adds one of every thing in the catalogue, so that none is left to the missions' choice."""
    catalogue = flight.setup.catalogue
    names = [model.name for model in catalogue.models if model.name not in catalogue.weapons]
    world = flight.game.world
    jet, first_added = world.seats[0].jet, world.last_id + 1
    tree, rock, *_ = (prop.id for prop in world.inactive.everything())
    due = {
        0: [edits.chunks(4300, 300, 20, 0, 12), edits.weather("wind_mps", 12.5)],
        30: [edits.remove(first_added), edits.remove(tree), edits.move(rock, 5000, 400)],
        61: [edits.ground(1000, [40.0 + point / 3 for point in range(80)]), edits.ground(9, [])],
        120: [
            edits.add({"model": name, "x": 2400 + 70 * place, "side": ("red", "blue")[place % 2]})
            for place, name in enumerate(names)
        ],
        200: [edits.move(jet, 7200, 330)],  # Onto a pickup.
        600: [edits.move(jet, 3900.5, 420.25)],
        1200: [edits.remove(thing.id) for thing in world.combatants[:2]],
    }
    pilot = Autopilot(0)
    while flight.tick < _SHORT_TICKS:
        flight.step([pilot.command(flight.scene())], due.get(flight.tick, ()))


def lose(flight: Flight) -> None:
    """Launches, is put through a gate and off the end of the map, and dives until it has lost."""
    while not flight.over:
        scene = flight.scene()
        jet, approach = scene.jet(0), scene.seats[0].approach
        second, part = divmod(flight.tick, TICK_RATE)
        moves = []
        if jet and not part and second in (0, 10):  # The first finds it on deck, and does nothing.
            moves = [edits.move(jet.id, scene.terrain.length_m + 10, 200)]
        elif jet and approach and not part and second == 8:
            gate_x, gate_y = approach.gates[-1]
            moves = [edits.move(jet.id, gate_x - 10, gate_y)]
        waiting = jet and jet.airplane and jet.airplane.phase is Phase.READY
        flight.step([UP if waiting else SLOWER if second < 18 else commands.stick(-0.3)], moves)


def crash_on_the_way_home(flight: Flight) -> None:
    """The autopilot flies until only the landing is left, and then the jet dives."""
    pilot = Autopilot(0)
    while not flight.over:
        scene = flight.scene()
        homeward = scene.objectives[-1].status == "active"
        flight.step([commands.stick(-0.3) if homeward else pilot.command(scene)])


class _Mishap(NamedTuple):
    """A jet is put over an airfield, so far from its middle and above its deck, and left to it."""

    airfield: str
    along_m: float
    above_m: float
    gear: bool = True
    held: int = 0
    at_s: float = 6.0


_SINK = commands.stick(-0.2)
_MISHAPS = (
    _Mishap("ship", -100, -5, at_s=3),  # Too low.
    _Mishap("ship", -100, 5, gear=False, held=DOWN, at_s=3),  # Gear up.
    _Mishap("ship", -100, 0.2, held=_SINK, at_s=1.05),  # Too fast.
    _Mishap("ship", 20, 2, held=_SINK, at_s=5),  # A bolter.
    _Mishap("ship", 100, 2, held=_SINK),  # The wrong way.
    _Mishap("strip", -200, 40, held=DOWN),  # Too hard.
    _Mishap("strip", 170, 2, held=_SINK, at_s=8),  # It overruns.
)
_LONGEST_TRIAL_TICKS = 90 * TICK_RATE
_LAND_M = 20.0


def try_every_landing(flight: Flight) -> None:
    """On the proving ground, seat 0 goes round the deck, and each of the others has a mishap."""
    pilot, due = Autopilot(0), _sabotage(flight.scene())
    while flight.tick < _LONGEST_TRIAL_TICKS and not flight.over:
        scene = flight.scene()
        held = [_change_stores(scene) or pilot.command(scene)]
        changes = due[flight.tick]
        for seat, mishap in enumerate(_MISHAPS, 1):
            command, moves = _court(mishap, scene, seat)
            held.append(command)
            changes += moves
        flight.step(held, changes)


def _change_stores(scene: Scene) -> int:
    jet = scene.jet(0)
    state = jet and jet.airplane
    if state and state.phase is Phase.DIALOG and state.phase_ticks == 10:
        return LOADOUT
    if state and state.phase is Phase.LOADOUT and state.phase_ticks < 30:
        return commands.fit(1 + state.phase_ticks // 10, state.phase_ticks % 10)
    return 0


def _court(mishap: _Mishap, scene: Scene, seat: int) -> tuple[int, list[bytes]]:
    """The jet waits high over its airfield, so that it has noticed it, until the moment comes."""
    jet, field = scene.jet(seat), _named(scene, mishap.airfield)
    late_ticks = scene.tick - round(mishap.at_s * TICK_RATE)
    if not (jet and field.airfield) or scene.seats[seat].deaths:
        return 0, []
    if late_ticks > 0:
        return mishap.held, []
    x, wheels_y = field.x + mishap.along_m, field.airfield.deck_y + jet.model.height_m / 2
    moves = [edits.move(jet.id, x, wheels_y + (300 if late_ticks else mishap.above_m))]
    return GEAR if mishap.gear else 0, moves if late_ticks % TICK_RATE == 0 else []


def _sabotage(scene: Scene) -> defaultdict[int, list[bytes]]:
    """By tick: edits that spoil things for the computer's own pilots and drivers."""
    due: defaultdict[int, list[bytes]] = defaultdict(list)
    due[1 * TICK_RATE] = [_pit(_named(scene, "strip").x - 100, depth_m=1.2)]  # Under a take-off.
    due[10 * TICK_RATE] = [_pit(12_900, depth_m=20)]  # Before the train.
    due[26 * TICK_RATE] = [edits.remove(_named(scene, "tender").id)]
    return due


def _pit(x: float, depth_m: float) -> bytes:
    return edits.ground(round(x / SPACING_M), [_LAND_M - depth_m] * 10)


def _named(scene: Scene, name: str) -> ThingView:
    return next(thing for thing in scene.things if thing.name == name)
