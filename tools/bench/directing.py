"""Whether the director has the pilot's kills and traps in the picture, and how fast it cuts."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from flight.reports.statistics import Roster
from flight.session.playback import Playback
from replay import open_recording
from sim.events import Event, Kind
from sim.units import TICK_RATE
from tools.bench._flights import fly
from tools.bench._table import Row
from viewer.camera.director import Director
from viewer.camera.director.shots import Transition
from viewer.camera.view import View

WIDE, UPRIGHT = (1920, 1080), (1080, 1920)

_SEEDS = range(1, 11)
_MAX_TICKS = 600 * TICK_RATE
_EDGE = 0.05  # A share of the picture, at each side, that does not count as in it.


def own_events(playback: Playback, kind: Kind) -> list[Event]:
    """The first seat's kills, or its traps."""
    history = playback.history
    jets = Roster(history, playback.setup.catalogue).jets(0)
    events = history.unpack(history.events(0, playback.ticks, kind))
    return [each for each in events if (each.other if kind is Kind.KILL else each.thing) in jets]


def in_frame(playback: Playback, director: Director, event: Event, size: tuple[int, int]) -> bool:
    camera = director.at(playback.moment(int(event.tick) + 1), size[0] / size[1])
    place = View(camera, *size).to_screen(event.x, event.y)
    return all(_EDGE < along / side < 1 - _EDGE for along, side in zip(place, size, strict=True))


def shot_seconds(playback: Playback, director: Director) -> Iterator[float]:
    """From each cut or glide to the next."""
    shots = director.shots(0, playback.ticks)
    starts = [shot.start for shot in shots if shot.transition is not Transition.CONTINUE]
    return ((end - start) / TICK_RATE for start, end in pairwise(starts))


def measure() -> list[Row]:
    framed: dict[tuple[Kind, tuple[int, int]], list[bool]] = {
        (kind, size): [] for kind in (Kind.KILL, Kind.TRAP) for size in (WIDE, UPRIGHT)
    }
    lengths: list[float] = []
    with TemporaryDirectory() as folder:
        for seed in _SEEDS:
            path = fly("first-strike", seed, _MAX_TICKS, Path(folder, f"{seed}.a22"))
            playback = Playback(open_recording(path))
            director = Director(playback)
            lengths += shot_seconds(playback, director)
            for (kind, size), found in framed.items():
                found += [
                    in_frame(playback, director, each, size) for each in own_events(playback, kind)
                ]
    rows = [
        Row(
            f"director: of {len(found)} {kind.value}s, in frame at {size[0]}×{size[1]}",
            [100 * sum(found) / max(len(found), 1)],
            "%",
            at_least=90 if kind is Kind.KILL else 100,
        )
        for (kind, size), found in framed.items()
    ]
    return [
        *rows,
        Row(f"director: shortest of {len(lengths)} shots", [min(lengths)], "s", at_least=1.5),
    ]
