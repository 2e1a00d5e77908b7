"""`first-strike` in 3D: the launch, the bomb run before and after and the trap."""

from collections.abc import Iterator

import numpy as np
from pygame import Surface

from flight.session.playback import Playback
from sim.events import Kind
from sim.units import TICK_RATE
from tools.bench.gallery._solid import solid_picture
from tools.bench.gallery.carrier import first_strike
from tools.bench.gallery.sheet import contact_sheet
from viewer.camera.perspective import looking_at

_SIZE = (640, 360)

# A caption, a kind of event, the seconds after the first of them, whether the camera follows the
# jet or stays at the event, and the eye and its target from there, in metres.
_SHOTS = (
    ("on the catapult", Kind.LAUNCH, -0.2, True, (-24, 7, 24), (10, 3, 0)),
    ("launch", Kind.LAUNCH, 1.5, True, (34, 7, 30), (-14, -1, 0)),
    ("climb", Kind.LAUNCH, 3.4, True, (30, 5, 24), (-20, -6, -8)),
    ("bomb run", Kind.CRATER, -3.2, True, (-42, 6, 22), (30, -2, -6)),
    ("before", Kind.CRATER, -0.25, False, (-70, 95, 170), (45, 42, 0)),
    ("hit", Kind.CRATER, 1.1, False, (-70, 95, 170), (45, 42, 0)),
    ("after", Kind.CRATER, 9.0, False, (-50, 60, 75), (30, 15, 0)),
    ("approach", Kind.TRAP, -2.6, True, (-40, 12, 34), (40, -9, -18)),
    ("trap", Kind.TRAP, 0.5, True, (26, 8, 28), (-6, 2, 0)),
)


def sheets() -> Iterator[tuple[str, Surface]]:
    flight, jet = first_strike()
    playback, pictures = Playback(flight.recorder.recording), []
    for caption, kind, seconds, follows, eye, target in _SHOTS:
        event = flight.history.unpack(flight.history.events(0, flight.tick, kind))[0]
        moment = playback.moment(float(event.tick) + seconds * TICK_RATE)
        subject = (follows and moment.scene.find(jet)) or event
        origin = np.array([subject.x, subject.y, 0.0])
        axes = np.array([-1 if kind is Kind.TRAP else 1, 1, 1])  # The jet lands heading west.
        pose = looking_at(tuple(origin + axes * eye), tuple(origin + axes * target))
        pictures.append((caption, solid_picture(moment, pose, _SIZE)))
    yield "solid-strike", contact_sheet(pictures, 3)
