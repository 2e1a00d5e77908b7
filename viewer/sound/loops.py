"""Continuous sounds: engines, machinery, warnings and weather."""

from collections.abc import Iterator
from math import hypot

from flight.session.moment import Moment
from sim.phases import Phase
from sim.scene import AirplaneView, ThingView
from sim.setup.models import DROPPED_TYPES
from sim.units import NEVER, NOBODY, TICK_RATE
from viewer.camera.view import Camera
from viewer.sound.cues import Cue
from viewer.sound.recipes import TURBINE_NOTES
from viewer.sound.spatial import EARSHOT_M, SoundSource

_BURNS_TICKS = 20 * TICK_RATE
_LOW_FUEL = 0.15
_SILENT = {"cannon", "chunk"}  # These are half of all things, so they are skipped first.

_ENGINES: dict[str, Cue] = {
    "helicopter": ("rotor", 0.4),
    "tank": ("diesel", 0.16),
    "truck": ("diesel", 0.08),
    "train": ("train", 0.12),
    **dict.fromkeys(("carrier", "warship", "cargo_ship"), ("ship", 0.14)),
}
_DECK: dict[Phase, Cue] = {
    Phase.ROLLING_BACK: ("diesel", 0.2),
    Phase.FOLDING: ("hydraulics", 0.16),
    Phase.UNFOLDING: ("hydraulics", 0.16),
    Phase.DESCENDING: ("elevator", 0.3),
    Phase.ASCENDING: ("elevator", 0.3),
    Phase.SERVICING: ("air_wrench", 0.2),
    Phase.READY: ("steam", 0.07),
    Phase.ROLL_OUT: ("buffet", 0.3),
    Phase.TOUCHDOWN: ("buffet", 0.3),
}
_ENGINE_OFF = {
    *(Phase.DESCENDING, Phase.SERVICING, Phase.DIALOG),
    *(Phase.LOADOUT, Phase.QUEUED, Phase.ASCENDING),
}


def looping_sounds(moment: Moment, camera: Camera, seat: int | None) -> Iterator[SoundSource]:
    """`seat` is whose cockpit warnings are heard."""
    scene = moment.scene
    for thing in scene.things:
        if thing.model.type in _SILENT or thing.gone or abs(thing.x - camera.x) > EARSHOT_M:
            continue
        if thing.model.type in DROPPED_TYPES:
            yield SoundSource("bomb_falling", thing.born_tick, thing.id, 0.06, thing.x, thing.y)
        for sound, level in _thing_sounds(thing, moment.time):
            # Offset each thing's loop, because two copies in step would sound hollow.
            yield SoundSource(sound, thing.id * -37, thing.id, level, thing.x, thing.y)
    jet = None if seat is None else scene.jet(seat)
    for sound, level in (*_weather(moment, camera), *_warnings(jet)):
        yield SoundSource(sound, 0, NOBODY, level)


def _thing_sounds(thing: ThingView, time: float) -> Iterator[Cue]:
    if thing.wrecked_tick != NEVER:
        yield ("fire", 0.25 * max(0.0, 1 - (time - thing.wrecked_tick) / _BURNS_TICKS))
    elif thing.airplane is not None:
        yield from _airplane_sounds(thing, thing.airplane)
    elif thing.thrusting:
        yield ("rocket_motor", 0.2)
    elif thing.model.type in _ENGINES:
        sound, level = _ENGINES[thing.model.type]
        working = thing.model.type == "helicopter" or hypot(thing.vx, thing.vy) > 0.5
        yield (sound, level if working else 0.4 * level)


def _airplane_sounds(thing: ThingView, airplane: AirplaneView) -> Iterator[Cue]:
    if airplane.phase in _DECK:
        yield _DECK[airplane.phase]
    if 0.0 < airplane.gear < 1.0:
        yield ("hydraulics", 0.08)
    if airplane.airbrake or airplane.stalled:
        yield ("buffet", min(0.25, hypot(thing.vx, thing.vy) / 500))
    if airplane.phase in _ENGINE_OFF or airplane.fuel <= 0.0:
        return
    throttle = min(max(airplane.throttle, 0.0), 1.0)
    if thing.model.type == "transport":
        yield ("propeller", 0.2 + 0.2 * throttle)
        return
    yield ("exhaust", 0.07 + 0.24 * throttle * throttle)
    if airplane.afterburner:
        yield ("afterburner", 0.36)
    # A gliding pitch would need state between frames, so two fixed notes are cross-faded.
    note, part = divmod(throttle * (TURBINE_NOTES - 1.001), 1)
    yield (f"turbine_{int(note)}", 0.09 * (1 - part) ** 0.5)
    yield (f"turbine_{int(note) + 1}", 0.09 * part**0.5)


def _warnings(jet: ThingView | None) -> Iterator[Cue]:
    if jet is None or jet.airplane is None or jet.wrecked_tick != NEVER:
        return
    if jet.airplane.threatened:
        yield ("missile_warning", 0.2)
    elif jet.airplane.stalled:
        yield ("stall_warning", 0.2)
    elif jet.airplane.fuel < _LOW_FUEL and jet.airplane.phase is Phase.FLYING:
        yield ("fuel_warning", 0.08)


def _weather(moment: Moment, camera: Camera) -> Iterator[Cue]:
    weather = moment.scene.weather
    yield ("wind", 0.03 + min(0.2, abs(weather.air_mps) / 120) + 0.05 * weather.level("snow"))
    yield ("rain", 0.17 * weather.level("rain"))
    depth_m = -moment.scene.terrain.height(camera.x)
    yield ("surf", 0.07 * min(max(depth_m / 20, 0.0), 1.0) / (1 + (camera.y / 200) ** 2))
