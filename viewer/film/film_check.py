"""Finds what keeps the parts of a film from being shown."""

from collections.abc import Callable, Iterator
from math import ceil
from pathlib import Path

from flight.files.tomlfile import FaultyFileError, read_toml
from flight.session.playback import Playback
from replay import clock
from sim.setup.table import Fault
from sim.units import TICK_RATE
from viewer.film.film import Clip, Film
from viewer.film.film_reader import read_film
from viewer.film.flight_source import indexed_for
from viewer.film.footage import Footage


def checked_film(path: Path, warn: Callable[[str], None]) -> Film:
    """Replays every clip. Raises FaultyFileError with the line of each fault."""
    file, footage = read_toml(path), Footage()
    film = read_film(file)
    faults = [] if film.clips else [Fault((), "has no clips; add one under [[clips]]")]
    if problem := footage.music_problem(film):
        faults.append(Fault(("music",), problem))
    for index, clip in sorted(enumerate(film.clips), key=lambda it: it[1].recording):
        if problem := footage.problem(clip):
            faults.append(Fault(("clips", index), problem))
            continue
        footage.playback(clip.recording).index_to(indexed_for(clip.end))
        faults += [Fault(("clips", index, key), cause) for key, cause in clip_flaws(clip, footage)]
    if faults:
        raise FaultyFileError(file.explain(faults))
    for message in file.explain(_idle_keys(film)):
        warn(message)
    return film


def _idle_keys(film: Film) -> Iterator[Fault]:
    """Keys that change nothing. They are not faults, since trimming a clip leaves such keys."""
    for index, clip in enumerate(film.clips):
        hint = "times count from the start of the recording, not of the clip"
        for key in ("caption_at", "slow_at", "results_at"):
            time = getattr(clip, key)
            if time is not None and not any(
                it.start <= time <= it.end and it.recording == clip.recording for it in film.clips
            ):
                yield Fault(("clips", index, key), f"lies outside the clip; {hint}")
        if clip.keys and not clip.cut.keys:
            chosen = "camera" if clip.camera else "follow"
            yield Fault(("clips", index, chosen), "takes the place of the clip's camera keys")
        elif len(clip.keys) > 1 and clip.keys[-1].tick < clip.start:
            yield Fault(("clips", index, "keys"), f"all lie before the clip; {hint}")


def clip_flaws(clip: Clip, footage: Footage) -> Iterator[tuple[str, str]]:
    """For a clip that is replayed and can be shown, each key that is not honoured, and why."""
    playback = footage.playback(clip.recording)
    name, playhead = playback.recording.name, playback.playhead
    if playhead.divergence and playhead.divergence.tick < clip.end:
        yield "recording", f"{name}: {playhead.divergence}; from there on it is not as flown"
    # Lengths are shown rounded, and a results card may outlast its flight.
    if clip.end > playback.ticks + 1 and clip.results_at is None:
        cause = playhead.failure or f"it ends at {clock(playback.ticks, TICK_RATE)}"
        end = clock(ceil(clip.end), TICK_RATE)
        yield "to", f"{name}: {cause}, so its last frame is held until {end}"
    if problem := footage.ghost_problem(clip):
        yield "ghost", problem
    subjects = {key.follow: "keys" for key in clip.cut.keys if key.tick <= clip.end}
    for thing, key in (subjects | {clip.follow: "follow"}).items():
        if thing is not None and not has_thing(playback, thing):
            yield key, f"{name}: has no thing {thing} by then; a22 events lists the ids"


def has_thing(playback: Playback, thing: int) -> bool:
    return thing > 0 and thing in playback.history.events(0, playback.history.ticks)["thing"]
