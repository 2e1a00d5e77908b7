from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from a22.captures import is_captured_file
from a22.options import Json
from a22.output import ExitCode, complain, say, say_json, warn
from flight.game import Angels22
from replay import Playhead, ReplayError, clock, open_recording
from replay.times import clock_s
from sim.events import NO_MODEL, Event, Kind
from sim.setup.models import Model
from sim.setup.table import plain, unknown
from sim.units import SIDES, TICK_RATE

_KINDS = [kind.value for kind in Kind]


def run(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A recording.")],
    kinds: Annotated[
        list[str] | None,
        typer.Option(
            "--kind",
            metavar="KIND",
            help=f"Only events of this kind; may be repeated. One of {', '.join(_KINDS)}.",
            autocompletion=lambda: _KINDS,
        ),
    ] = None,
    as_json: Json = False,
) -> ExitCode:
    """Replay a recording and print what happened, in order.

    For a captured program, it prints the events, typed text and files that the log holds.
    Those have kinds of their own, such as key-down, text and file.

    Example: a22 events flight.a22 --kind kill --kind trap
    """
    if is_captured_file(file):
        return _list_captured(file, kinds, as_json)
    wanted = {_kind(name) for name in kinds} if kinds else set(Kind)
    recording, game = open_recording(file), Angels22()

    def report(_: int, events: Sequence[Event]) -> None:
        for event in events:
            if event.kind in wanted:
                fields = _fields(event, game.world.setup.catalogue.models)
                if as_json:
                    say_json(fields)
                else:
                    say(_line(event, fields))

    playhead = Playhead(recording, game, on_tick=report, budget_bytes=0)  # It never seeks back.
    playhead.seek(recording.ticks)
    if recording.problem:
        warn(f"{file}: {recording.problem}")
    if trouble := playhead.failure or playhead.divergence:
        complain(f"{file}: {trouble}")
        return ExitCode.DIFFERENT
    return ExitCode.FINE


def _list_captured(file: Path, kinds: list[str] | None, as_json: bool) -> ExitCode:
    from replay.capture import open_capture
    from replay.capture.listing import KINDS, logged_events

    for name in kinds or ():
        if name not in KINDS:
            raise ReplayError(f"--kind: a capture has no {name!r}; it has {', '.join(KINDS)}")
    log = open_capture(file)
    for event in logged_events(log):
        if not kinds or event.kind in kinds:
            seconds = log.time_at(event.tick)
            if as_json:
                say_json({**event._asdict(), "seconds": seconds})
            else:
                when = clock_s(seconds)
                say(f"{when:>8}  {event.kind:<10}  {event.text}".rstrip())
    if log.problem:
        warn(f"{file}: {log.problem}")
    return ExitCode.FINE


def _kind(name: str) -> Kind:
    if plain(name) not in _KINDS:
        raise ReplayError(f"--kind: {unknown('kind', name, _KINDS)} (see a22 events --help)")
    return Kind(plain(name))


def _fields(event: Event, models: Sequence[Model]) -> dict[str, object]:
    return {
        "tick": event.tick,
        "kind": event.kind.value,
        "thing": event.thing or None,
        "model": None if event.model == NO_MODEL else models[event.model].name,
        "side": SIDES[event.side] if event.thing else None,
        "x": round(event.x, 2),
        "y": round(event.y, 2),
        "other": event.other or None,
        "weapon": None if event.weapon == NO_MODEL else models[event.weapon].name,
        "value": round(event.value, 2),
        "label": event.label or None,
        "text": event.text or None,
    }


def _line(event: Event, fields: dict[str, object]) -> str:
    words = []
    if event.thing:
        words.append(f"{fields['side']} {fields['model']} #{event.thing}")
    if event.x or event.y:
        words.append(f"at {event.x:.0f}, {event.y:.0f}")
    if event.other:
        attacked = event.weapon != NO_MODEL or event.kind in (Kind.HIT, Kind.KILL)
        words.append(f"{'by' if attacked else 'with'} #{event.other}")
    if event.weapon not in (NO_MODEL, event.model):
        words.append(f"({fields['weapon']})")
    words += [": ".join(filter(None, (event.label, event.text)))]
    return f"{clock(event.tick, TICK_RATE):>8}  {event.kind.value:<9}  {' '.join(words)}".rstrip()
