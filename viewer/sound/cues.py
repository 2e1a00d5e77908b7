"""The sound that each event makes."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from flight.session.history import KINDS, Rows
from flight.session.moment import Moment
from sim.events import ON_GROUND, ON_WATER, Event, Kind
from sim.phases import Phase
from sim.setup.models import AIRPLANE_TYPES, DROPPED_TYPES, Model
from sim.units import NOBODY, TICK_RATE
from viewer.camera.view import Camera
from viewer.sound.recipes import GUNSHOT_S, MAX_SOUND_S
from viewer.sound.spatial import EARSHOT_M, SoundSource

Cue = tuple[str, float]  # A sound and its level.

_MAX_CUES = 1000  # Only the latest events are kept, since they drown out the rest.
_BRIEF = {"cannon", "chunk"}
_PLAIN: dict[Kind, Cue] = {
    Kind.HIT: ("ricochet", 0.3),
    Kind.TOUCHDOWN: ("tyres", 0.7),
    Kind.TRAP: ("arrest", 1.0),
    Kind.PICKUP: ("pickup", 0.3),
    Kind.LIGHTNING: ("thunder", 1.6),
}
_SHOTS: dict[str, Cue] = {
    "shell": ("artillery", 0.6),
    "flak_shell": ("artillery", 0.35),
    "rocket": ("rocket", 0.7),
    "heat_seeker": ("missile", 0.9),
    "radar_missile": ("missile", 1.0),
    "flare": ("flare", 0.35),
    **dict.fromkeys((*DROPPED_TYPES, "torpedo"), ("release", 0.5)),
}
_BLASTS: dict[str, Cue] = {
    "flak_shell": ("flak", 0.6),
    "cluster": ("flak", 0.5),
    "napalm": ("fireball", 1.3),
    "earth_bomb": ("earthquake", 1.6),
    "bunker_buster": ("earthquake", 1.8),
}
_HEADSET: dict[tuple[Kind, str], Cue] = {
    (Kind.OBJECTIVE, "done"): ("done", 0.25),
    (Kind.OBJECTIVE, "failed"): ("failed", 0.25),
    (Kind.OUTCOME, "won"): ("won", 0.45),
    (Kind.OUTCOME, "lost"): ("lost", 0.45),
}
# These phases begin with a heavy mechanical clank.
_LOCKS = {
    phase.value for phase in (Phase.DESCENDING, Phase.SERVICING, Phase.UNFOLDING, Phase.READY)
}


def cues(moment: Moment, camera: Camera, span_ticks: int) -> Iterator[SoundSource]:
    """Returns the sounds of events that are audible now or were in the last `span_ticks`."""
    models = moment.scene.setup.catalogue.models
    rows = _audible_events(moment, camera, span_ticks, models)
    columns = (rows[name].tolist() for name in ("tick", "kind", "thing", "x", "y", "value"))
    labels = map(moment.history.text, rows["label"].tolist())
    return filter(
        None, map(_source, *columns, labels, map(models.__getitem__, rows["model"].tolist()))
    )


def _audible_events(moment: Moment, camera: Camera, span_ticks: int, models: list[Model]) -> Rows:
    rows = moment.recent_events(int(MAX_SOUND_S * TICK_RATE) + span_ticks)
    near = (np.abs(rows["x"] - camera.x) < EARSHOT_M) | (rows["thing"] == NOBODY)
    # Most events are about gunfire and chunks, whose sounds are soon over.
    young = rows["tick"] >= moment.time - GUNSHOT_S * TICK_RATE - span_ticks
    brief = np.array([model.type in _BRIEF for model in models] + [False])
    return rows.compress(near & (young | ~brief.take(rows["model"])))[-_MAX_CUES:]


@lru_cache(1024)  # An event's sound lasts for hundreds of frames.
def _source(
    tick: int, kind: int, thing: int, x: float, y: float, value: float, label: str, model: Model
) -> SoundSource | None:
    event = Event(tick, KINDS[kind], x, y)
    event.value, event.label = value, label
    if event.kind is Kind.DIALOG:
        return SoundSource("radio", tick, 0, 0.16)
    if cue := _HEADSET.get((event.kind, label)):
        return SoundSource(cue[0], tick, 0, cue[1])
    if cue := _cue(event, model):
        # Vary the level a little, so that the rounds of a burst differ.
        return SoundSource(cue[0], tick, thing, cue[1] * (0.85 + 0.03 * (thing * 7 % 11)), x, y)
    return None


def _cue(event: Event, model: Model) -> Cue | None:
    match event.kind:
        case Kind.SHOT:
            return _gunshot(model) if model.type == "cannon" else _SHOTS.get(model.type)
        case Kind.BLAST:
            return _blast(event, model)
        case Kind.KILL:
            return _kill(model)
        case Kind.CRASH:
            return ("plume", 1.0) if event.label == ON_WATER else ("blast", 1.1)
        case Kind.BURST:
            return ("great_blast", 1.8) if event.value >= 40 else ("fireball", 1.1)
        case Kind.BOUNCE if model.type == "torpedo":
            return ("splash", 0.6)
        case Kind.BOUNCE:
            return ("plop" if event.label == ON_WATER else "thud", min(0.15, event.value / 300))
        case Kind.PHASE if event.label in _LOCKS:
            return ("lock", 0.4)
        case Kind.LAUNCH:
            return ("catapult", 1.0)
    return _PLAIN.get(event.kind)


def _gunshot(gun: Model) -> Cue:
    if gun.damage < 6:
        return ("light_gun", 0.25)
    return ("cannon", 0.45) if gun.damage < 14 else ("heavy_cannon", 0.55)


def _blast(event: Event, projectile: Model) -> Cue | None:
    radius_m = event.value
    if projectile.type in ("cannon", "chunk", "flare"):
        return {ON_WATER: ("plop", 0.12), ON_GROUND: ("thud", 0.22)}.get(event.label)
    if event.label == ON_WATER or projectile.type == "torpedo":
        return ("plume", 1.4) if radius_m >= 25 else ("splash", 0.7)
    if projectile.type in _BLASTS:
        return _BLASTS[projectile.type]
    if radius_m >= 40:
        return ("great_blast", 1.8)
    return ("blast", 1.3) if radius_m >= 20 else ("small_blast", 0.9)


def _kill(victim: Model) -> Cue:
    if victim.type in ("infantry", "parachutist", "tree", "rock"):
        return ("thud", 0.3)
    if victim.type in (*AIRPLANE_TYPES, "helicopter"):
        return ("breakup", 1.4)
    return ("great_blast", 1.6) if victim.length_m >= 50 else ("blast", 1.2)
