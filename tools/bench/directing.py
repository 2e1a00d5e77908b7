"""How well the directors film the campaign, worked out from their cameras without drawing.

Nothing here asks a director what it meant to show: subjects and objectives come from the scene.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise, product
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory

from flight.files.cut import Cut
from flight.missions.mission import builtin_missions
from flight.reports.statistics import Roster
from flight.session.playback import Playback
from replay import open_recording
from sim.events import Event, Kind
from sim.setup.table import plain
from sim.units import TICK_RATE
from tools.bench._flights import fly
from tools.bench._framing import CameraFrame
from tools.bench._table import Row
from viewer.camera.choice import SeatCameras
from viewer.camera.director import Director
from viewer.camera.director.shots import Transition
from viewer.camera.perspective import ViewKind

SHAPES = {"wide": (1920, 1080), "upright": (1080, 1920)}

_MAX_TICKS = 600 * TICK_RATE
_STEP_TICKS = 20
_VICTIM_TICKS = 3 * TICK_RATE  # For this long before and after a kill, its victim is a subject.
_MAX_UNDERGROUND = 0.4


@dataclass
class Sightings:
    """What one director showed in one shape."""

    kills_seen: list[bool] = field(default_factory=list)
    landings_seen: list[bool] = field(default_factory=list)
    subject_shares: list[float] = field(default_factory=list)
    underground_shares: list[float] = field(default_factory=list)
    horizons_seen: list[bool] = field(default_factory=list)


def measure() -> list[Row]:
    with TemporaryDirectory() as folder:
        campaign = [mission.name for mission in builtin_missions() if mission.campaign]
        return rows_for(fly(name, 1, _MAX_TICKS, Path(folder, f"{name}.a22")) for name in campaign)


def rows_for(paths: Iterable[Path], step_ticks: int = _STEP_TICKS) -> list[Row]:
    results: dict[tuple[ViewKind, str], Sightings] = defaultdict(Sightings)
    lengths_s: list[float] = []
    for path in paths:
        playback = Playback(open_recording(path))
        watch_flight(playback, results, step_ticks)
        lengths_s += _shot_seconds(playback)
    rows = [row for (view, shape), it in results.items() for row in _rows(f"{view}, {shape}", it)]
    return [*rows, Row(f"shortest of {len(lengths_s)} shots", [min(lengths_s)], "s", at_least=1.5)]


def watch_flight(
    playback: Playback, results: dict[tuple[ViewKind, str], Sightings], step_ticks: int
) -> None:
    playback.index_to(playback.ticks)
    history, cameras = playback.history, SeatCameras(playback)
    jets = Roster(history, playback.setup.catalogue).jets(0)
    kills = history.unpack(history.events(0, playback.ticks, Kind.KILL))
    landings = history.unpack(history.events(0, playback.ticks, Kind.TRAP, Kind.TOUCHDOWN))

    def frames(tick: int) -> Iterator[tuple[Sightings, CameraFrame]]:
        moment = playback.moment(tick)
        for view, (shape, size) in product(ViewKind, SHAPES.items()):
            camera = cameras.named("director", view, Cut()).at(moment, size[0] / size[1])
            yield results[view, shape], CameraFrame(moment, camera, size)

    for kill in kills:
        if is_objective(playback, kill):
            for seen, frame in frames(kill.tick + 1):
                seen.kills_seen.append(frame.shows(kill.x, kill.y))
    for landing in landings:
        if landing.thing in jets:
            for seen, frame in frames(landing.tick + 1):
                seen.landings_seen.append(frame.shows(landing.x, landing.y))
    for tick in range(0, playback.ticks, step_ticks):
        near = [kill for kill in kills if abs(kill.tick - tick) <= _VICTIM_TICKS]
        near.sort(key=lambda kill: abs(kill.tick - tick))
        for seen, frame in frames(tick):
            seen.subject_shares.append(subject_share(frame, near))
            seen.underground_shares.append(frame.underground_share())
            seen.horizons_seen.append(frame.has_horizon())


def is_objective(playback: Playback, kill: Event) -> bool:
    """Whether any objective marks the victim, whoever killed it."""
    scene = playback.moment(int(kill.tick)).scene
    marked = {plain(each.group) for each in scene.objectives} - {""}
    victim = scene.find(kill.thing)
    return victim is not None and bool(marked & {plain(victim.name), plain(victim.group)})


def subject_share(frame: CameraFrame, kills: list[Event]) -> float:
    """The subject is the pilot's jet if it shows, else the first of these victims that does."""
    scene = frame.moment.scene
    jet = scene.jet(0)
    subjects = [(jet.x, jet.y, jet.model.length_m)] if jet else []
    for kill in kills:
        place = scene.find(kill.thing) or kill
        subjects.append((place.x, place.y, scene.setup.catalogue.models[kill.model].length_m))
    return next((frame.width_share(*it) for it in subjects if frame.shows(*it[:2])), 0.0)


def _shot_seconds(playback: Playback) -> Iterator[float]:
    """From each cut or glide to the next."""
    shots = Director(playback).shots(0, playback.ticks)
    starts = [shot.start for shot in shots if shot.transition is not Transition.CONTINUE]
    return ((end - start) / TICK_RATE for start, end in pairwise(starts))


def _rows(name: str, seen: Sightings) -> Iterator[Row]:
    kills, landings = seen.kills_seen, seen.landings_seen
    buried = [share > _MAX_UNDERGROUND for share in seen.underground_shares]
    skyless = 1 - fmean(seen.horizons_seen)
    yield Row(f"{name}: of {len(kills)} objective kills, in frame", [100 * fmean(kills)], "%", 95)
    if landings:
        yield Row(
            f"{name}: of {len(landings)} landings, in frame", [100 * fmean(landings)], "%", 100
        )
    yield Row(f"{name}: subject's median length", [100 * median(seen.subject_shares)], "%", 8)
    yield Row(f"{name}: frames over 40% underground", [100 * fmean(buried)], "%", at_most=1)
    if name.startswith(ViewKind.SOLID):
        yield Row(f"{name}: frames with no horizon", [100 * skyless], "%", at_most=1)
