"""Scores a flight's events, and picks the best of them without repeating itself."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from heapq import merge

import numpy as np

from flight.files.cut import Bookmark
from flight.session.history import History
from sim.events import NO_MODEL, Event, Kind
from sim.setup.models import Catalogue, Model
from sim.units import AIR, NEUTRAL, NOBODY, SEA, TICK_RATE, UNDERSEA
from viewer.video.grid import Passage

_SAME_BLOW_TICKS = 75
_LONGEST_BLOW_TICKS = 3 * TICK_RATE
_OBJECTIVE_SCORE = 45.0
_CHAPTER_SCORE = 20.0
_RADIO_SCORE = 18.0
_LATEST_CALL_TICKS = 3 * TICK_RATE
_WOUND_TICKS = 2 * TICK_RATE
_MIN_WOUND = 0.2  # Of the jet's health.
_MAX_CHAPTERS = 100
_SHORTEST_CHAPTER_TICKS = 3 * TICK_RATE
_SAME_SORT, _SAME_CAPTION = 0.7, 0.5  # What a highlight keeps for each like it already picked.


class Sort(Enum):
    """With the seconds to show before and after, and the speed to slow to."""

    LAUNCH = 0.8, 3.0, 1.0
    AIR_KILL = 2.0, 1.6, 0.3
    STRIKE = 2.0, 2.2, 0.35
    ESCAPE = 1.4, 1.4, 0.5
    WOUND = 1.3, 1.6, 0.6
    LOSS = 2.0, 2.0, 0.3
    LANDING = 2.6, 1.6, 0.55
    ASIDE = 1.6, 1.6, 0.45
    NEWS = 2.0, 2.0, 1.0
    RADIO = 0.4, 2.8, 1.0

    def __init__(self, lead_s: float, hold_s: float, slowest: float) -> None:
        self.lead_s, self.hold_s, self.slowest = lead_s, hold_s, slowest


@dataclass(frozen=True)
class Highlight:
    """It begins on `tick`, and lasts to `last_tick` if one blow brought several kills."""

    sort: Sort
    tick: int
    last_tick: int
    score: float
    caption: str
    detail: str = ""
    kills: int = 0
    thing: int = NOBODY

    def span(self, room: float = 1.0) -> range:
        """The ticks that show it. More `room` goes to the lead-in rather than the aftermath."""
        lead_s, hold_s = self.sort.lead_s * room, self.sort.hold_s * room**0.5
        return range(
            self.tick - round(lead_s * TICK_RATE), self.last_tick + round(hold_s * TICK_RATE)
        )


def find_highlights(
    history: History, catalogue: Catalogue, seat: int, bookmarks: Sequence[Bookmark] = ()
) -> list[Highlight]:
    """Everything in one seat's flight that might be worth showing, in order."""
    spawns = history.events(0, history.ticks, Kind.SPAWN)
    heroes = set(spawns["thing"][spawns["value"] == seat].tolist())
    found: list[Highlight] = []
    for event in _candidates(history, heroes):
        if highlight := _highlight(event, catalogue.models, heroes):
            _add(found, highlight)
    for event in history.unpack(history.events(0, history.ticks, Kind.OBJECTIVE)):
        if event.label != "active":
            _credit(found, event)
    found += _wounds(history, catalogue.models, heroes, found)
    for mark in bookmarks:
        found.append(Highlight(Sort.NEWS, mark.tick, mark.tick, 90.0, mark.name or "Bookmark"))
    found += _calls(history, found)
    return sorted(found, key=lambda highlight: highlight.tick)


def ranked(highlights: Sequence[Highlight]) -> Iterator[Highlight]:
    """The best first. Each that is taken makes those like it less attractive."""
    left, taken = list(highlights), Counter[object]()

    def appeal(it: Highlight) -> float:
        return it.score * _SAME_SORT ** taken[it.sort] * _SAME_CAPTION ** taken[it.caption]

    while left:
        best = max(left, key=appeal)
        left.remove(best)
        taken.update((best.sort, best.caption))
        yield best


def chapters(
    highlights: Sequence[Highlight], passages: Sequence[Passage]
) -> list[tuple[float, str]]:
    """Where each chapter starts, a little before its highlight, and what it is called."""
    starts: dict[float, str] = {}
    for it in sorted(highlights, key=lambda it: -it.score):
        passage = next((each for each in passages if each.start <= it.tick < each.end), None)
        if passage and it.score > _CHAPTER_SCORE and len(starts) < _MAX_CHAPTERS:
            start = max(passage.start, it.span().start)
            if start - passages[0].start < _SHORTEST_CHAPTER_TICKS:
                start = passages[0].start
            if all(abs(start - other) >= _SHORTEST_CHAPTER_TICKS for other in starts):
                starts[start] = it.caption
    return sorted(starts.items())


def _candidates(history: History, heroes: set[int]) -> list[Event]:
    """The heroes' deck work and decoys, and everybody's kills."""
    deck = history.events(0, history.ticks, Kind.LAUNCH, Kind.TRAP, Kind.BOLTER, Kind.LANDING)
    shots = history.events(0, history.ticks, Kind.SHOT)
    decoys = history.events(0, history.ticks, Kind.DECOY)
    own_shots = shots["thing"][np.isin(shots["other"], list(heroes))]
    rows = (
        deck[np.isin(deck["thing"], list(heroes))],
        decoys[np.isin(decoys["other"], own_shots)],
        history.events(0, history.ticks, Kind.KILL),
    )
    return sorted(history.unpack(np.concatenate(rows)), key=lambda event: event.tick)


def _highlight(event: Event, models: list[Model], heroes: set[int]) -> Highlight | None:
    def made(sort: Sort, score: float, caption: str, detail: str = "") -> Highlight:
        return Highlight(sort, event.tick, event.tick, score, caption, detail, thing=event.thing)

    model = models[event.model]
    weapon = "" if event.weapon == NO_MODEL else models[event.weapon].title
    match event.kind:
        case Kind.LAUNCH:
            return made(Sort.LAUNCH, 60, "Launch", model.title)
        case Kind.TRAP:
            return made(Sort.LANDING, 75, "Trap", f"Wire {event.value:.0f} · {event.label}")
        case Kind.LANDING:
            return made(Sort.LANDING, 45, "Landed", event.label)
        case Kind.BOLTER:
            return made(Sort.LANDING, 35, "Bolter", "The hook missed every wire")
        case Kind.DECOY:
            return made(Sort.ESCAPE, 30, "Missile decoyed", model.title)
        case Kind.KILL if event.thing in heroes:
            return made(Sort.LOSS, 80, "Shot down" if weapon else "Jet lost", weapon)
        case Kind.KILL if event.other in heroes:
            sort = Sort.AIR_KILL if model.domain == AIR else Sort.STRIKE
            score = _worth(model) * (0.3 if event.side == NEUTRAL else 1.0)
            return replace(made(sort, score, _fate(model), weapon), kills=1)
        case Kind.KILL if weapon:
            return made(Sort.ASIDE, _worth(model) / 6, _fate(model), weapon)
    return None


def _worth(victim: Model) -> float:
    """Large things, things that fly and things that blow up make the best pictures."""
    flying = 30 if victim.domain == AIR and victim.weapons else 0
    return 18 + min(victim.length_m, 120) / 2 + flying + min(victim.burst_m, 60) / 2


def _fate(victim: Model) -> str:
    fates = {AIR: "down", SEA: "sunk", UNDERSEA: "sunk"}
    return f"{victim.title} {fates.get(victim.domain, 'destroyed')}"


def _add(found: list[Highlight], new: Highlight) -> None:
    """Kills in quick succession are one highlight, named for the greatest."""
    for place in range(len(found) - 1, -1, -1):
        old = found[place]
        if new.tick - old.tick > _LONGEST_BLOW_TICKS:
            break
        if new.kills and old.kills and new.tick - old.last_tick <= _SAME_BLOW_TICKS:
            lesser, greater = sorted((old, new), key=lambda it: it.score / it.kills)
            score, kills = greater.score + 0.7 * lesser.score, old.kills + 1
            detail = f"{kills} kills in one pass"
            found[place] = Highlight(
                greater.sort, old.tick, new.tick, score, greater.caption, detail, kills
            )
            return
    found.append(new)


def _wounds(
    history: History, models: list[Model], heroes: set[int], found: list[Highlight]
) -> list[Highlight]:
    """Bursts of fire that hurt a hero badly, and did not bring it down."""
    hits = history.events(0, history.ticks, Kind.HIT)
    hits = hits[np.isin(hits["thing"], list(heroes))]
    wounds = []
    for burst in np.split(hits, np.flatnonzero(np.diff(hits["tick"]) > _SAME_BLOW_TICKS) + 1):
        for worst in history.unpack(np.sort(burst, order="value")[-1:]):
            share = float(burst["value"].sum()) / models[worst.model].health
            tick, last = int(burst["tick"][0]), int(burst["tick"][-1])
            if share >= _MIN_WOUND and not any(tick <= it.tick <= last for it in found):
                weapon = "" if worst.weapon == NO_MODEL else models[worst.weapon].title
                last = min(last, tick + _WOUND_TICKS)
                wounds.append(Highlight(Sort.WOUND, tick, last, 70 * share, "Taking hits", weapon))
    return wounds


def _calls(history: History, found: list[Highlight]) -> list[Highlight]:
    """The radio explains what lies between the highlights. A call waits a little for a gap."""
    busy = [it for it in found if it.sort is not Sort.ASIDE or it.score > _RADIO_SCORE]
    busy.sort(key=lambda it: it.tick)
    calls: list[Highlight] = []
    for said in history.unpack(history.events(0, history.ticks, Kind.DIALOG)):
        tick = int(said.tick)
        for other in merge(busy, calls[-1:], key=lambda it: it.tick):
            if other.tick < tick + Sort.RADIO.hold_s * TICK_RATE:
                tick = max(tick, other.span().stop)
        if tick - said.tick <= _LATEST_CALL_TICKS:
            speaker = said.label or "Radio"
            calls.append(Highlight(Sort.RADIO, tick, tick, _RADIO_SCORE, speaker, said.text))
    return calls


def _settling_ticks(highlight: Highlight) -> int:
    """An objective met this soon afterwards was met by it. A jet takes a while to stop."""
    return (5 if highlight.sort is Sort.LANDING else 1) * TICK_RATE


def _credit(found: list[Highlight], objective: Event) -> None:
    """What settles an objective carries the story, whatever it looks like."""
    verdict = "Objective complete" if objective.label == "done" else "Objective failed"
    causes = [it for it in found if it.tick <= objective.tick <= it.last_tick + _settling_ticks(it)]
    if not causes:
        tick = objective.tick
        found.append(Highlight(Sort.NEWS, tick, tick, 20.0, verdict, objective.text))
        return
    cause = max(causes, key=lambda it: it.score)
    detail = cause.detail if cause.sort is Sort.LANDING else f"{verdict}: {objective.text}"
    found[found.index(cause)] = replace(cause, score=cause.score + _OBJECTIVE_SCORE, detail=detail)
