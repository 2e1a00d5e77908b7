"""Each state of the carrier's cycle, as the autopilot flies it in `first-strike`."""

from collections.abc import Iterator

from pygame import Surface

from flight.autopilot import Autopilot
from flight.missions.mission import load_mission
from flight.session.live import Flight
from flight.session.playback import Playback
from sim.events import Kind
from sim.units import TICK_RATE
from tools.bench.gallery.sheet import contact_sheet
from viewer.camera.view import Camera
from viewer.flat.renderer import Renderer

_LONGEST_TICKS = 400 * TICK_RATE
_CYCLE_TICKS = 45 * TICK_RATE  # The flight runs on this long after its trap.


def first_strike() -> tuple[Flight, int]:
    """The finished flight, and its jet's id."""
    pilot, end_tick = Autopilot(0), _LONGEST_TICKS
    with Flight(load_mission("first-strike"), 1, None) as flight:
        jet = flight.scene().seats[0].jet
        while flight.tick < end_tick:
            for event in flight.step([pilot.command(flight.scene())]):
                if event.kind is Kind.TRAP and event.thing == jet:
                    end_tick = flight.tick + _CYCLE_TICKS
    return flight, jet


def sheets() -> Iterator[tuple[str, Surface]]:
    flight, jet = first_strike()
    playback, renderer = Playback(flight.recorder.recording), Renderer()

    rows = flight.history.events(0, flight.tick, Kind.PHASE)
    changes = flight.history.unpack(rows[rows["thing"] == jet])
    ends = [change.tick for change in changes[1:]] + [flight.tick]
    pictures = {}
    for change, end in zip(changes, ends, strict=True):
        moment = playback.moment(float(change.tick + 1 + min((end - change.tick) * 2 // 3, 150)))
        if thing := moment.scene.find(jet):
            picture = pictures[change.label.replace("_", " ")] = Surface((640, 360), 0, 32)
            renderer.draw(picture, moment, Camera(thing.x, thing.y + 6, 14.0))
    yield "carrier", contact_sheet(list(pictures.items()), 3)
