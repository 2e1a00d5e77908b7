"""Scores a flight's events as highlights, and ranks them so that the best are varied."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from heapq import merge

import numpy as np

from flight.files.cut import Bookmark
from flight.reports.statistics import Roster
from flight.session.history import History, Rows
from sim.events import NO_MODEL, Event, Kind
from sim.setup.models import Catalogue, Model
from sim.units import AIR, NEUTRAL, NOBODY, SEA, TICK_RATE, UNDERSEA

_SAME_ATTACK_TICKS = 105
_MAX_ATTACK_TICKS = 3 * TICK_RATE
_SAME_FIRE_M = 60.0
_EXTRA_KILL = 0.7  # The lesser kills of one attack add this share of their scores.
_SUBMERGED_SPECTACLE = 0.3
_OBJECTIVE_SCORE = 45.0
_RELEASE_SCORE = 21.0
_RADIO_SCORE = 18.0
_BOOKMARK_SCORE = 90.0
_BOOKMARK_DELAY_TICKS = 2 * TICK_RATE  # People press the key a little after what they saw.
_MAX_CALL_DELAY_TICKS = 3 * TICK_RATE
_DAMAGE_TICKS = 2 * TICK_RATE
_MAX_MISS_TICKS, _MAX_MISS_M = 4 * TICK_RATE, 120.0  # A decoyed missile passes within these.
_MIN_DAMAGE = 0.2  # This is a share of the jet's health.
# A score is multiplied by these for each similar highlight that is already picked.
_SAME_KIND, _SAME_CAPTION = 0.7, 0.5


class HighlightKind(Enum):
    """Each value is the seconds to show before and after, and the slow-motion speed."""

    LAUNCH = 0.8, 3.0, 1.0
    AIR_KILL = 2.0, 1.6, 0.3
    STRIKE = 2.0, 2.2, 0.35
    RELEASE = 0.9, 1.9, 1.0
    ESCAPE = 1.4, 1.4, 0.5
    WOUND = 1.3, 1.6, 0.6
    LOSS = 2.0, 2.0, 0.3
    LANDING = 2.6, 1.6, 0.55
    ASIDE = 1.6, 1.6, 0.45
    CAPTURE = 1.2, 2.0, 1.0
    NEWS = 2.0, 2.0, 1.0
    RADIO = 0.4, 2.8, 1.0

    def __init__(self, lead_s: float, hold_s: float, slowest: float) -> None:
        self.lead_s, self.hold_s, self.slowest = lead_s, hold_s, slowest

    @property
    def supporting(self) -> bool:
        """Whether it is worth showing only beside others."""
        return self in (HighlightKind.RADIO, HighlightKind.RELEASE)


@dataclass(frozen=True)
class Highlight:
    """It begins on `tick`, and lasts to `last_tick` if one attack made several kills.

    The best of those is `thing`, `size_m` long, `peak_ticks` later. Their fire is at `place`.
    `spectacle` is the part of the score that the kills earn by their looks alone.
    It is `named` by a bookmark, and `decisive` if it settled an objective.
    A release is worth showing only with the kill that it makes on `outcome_tick`.
    """

    kind: HighlightKind
    tick: int
    last_tick: int
    score: float
    caption: str
    detail: str = ""
    kills: int = 0
    thing: int = NOBODY
    size_m: float = 0.0
    peak_ticks: int = 0
    named: bool = False
    spectacle: float = 0.0
    decisive: bool = False
    place: tuple[float, float] | None = None
    outcome_tick: int | None = None

    @property
    def peak_tick(self) -> int:
        return self.tick + self.peak_ticks

    def span(self, padding: float = 1.0) -> range:
        """Returns the ticks that show it. `padding` lengthens the lead-in more than the end."""
        if self.kind is HighlightKind.RADIO:
            padding = min(padding, 1.0)  # A call takes no longer to read in a longer film.
        lead_s, hold_s = self.kind.lead_s * padding, self.kind.hold_s * padding**0.5
        return range(
            self.tick - round(lead_s * TICK_RATE), self.last_tick + round(hold_s * TICK_RATE)
        )


def find_highlights(
    history: History, catalogue: Catalogue, seat: int, bookmarks: Sequence[Bookmark] = ()
) -> list[Highlight]:
    """Returns everything in one seat's flight that might be worth showing, in time order."""
    spawns = history.events(0, history.ticks, Kind.SPAWN)
    players = set(spawns["thing"][spawns["value"] == seat].tolist())
    found: list[Highlight] = []
    pilots = _pilot_names(history, catalogue, spawns)
    for event in _candidates(history, players):
        if highlight := _highlight(event, catalogue.models, players):
            if event.kind is Kind.LANDING:
                highlight = replace(highlight, tick=_touchdown_tick(history, event))
            if event.kind is Kind.DECOY:
                if (tick := _near_miss_tick(history, event, players)) is None:
                    continue
                highlight = replace(highlight, tick=tick, last_tick=tick)
            highlight = _with_pilots(highlight, event, pilots)
            _add_or_merge(found, highlight)
    for event in history.unpack(history.events(0, history.ticks, Kind.OBJECTIVE)):
        if event.label != "active":
            _credit_objective(found, event)
    found += _heavy_damage(history, catalogue.models, players, found)
    for mark in bookmarks:
        _add_bookmark(found, mark)
    found += _torpedo_releases(history, catalogue.models, players, found)
    found += _radio_calls(history, found)
    return sorted(found, key=lambda highlight: highlight.tick)


def ranked(highlights: Sequence[Highlight]) -> Iterator[Highlight]:
    """Yields the best first. Each one lowers the scores of similar ones that are left."""
    left, taken = list(highlights), Counter[object]()

    def adjusted_score(it: Highlight) -> float:
        if it.named:
            return it.score
        return it.score * _SAME_KIND ** taken[it.kind] * _SAME_CAPTION ** taken[it.caption]

    while left:
        best = max(left, key=adjusted_score)
        left.remove(best)
        taken.update((best.kind, best.caption))
        yield best


def _candidates(history: History, players: set[int]) -> list[Event]:
    """Returns the player's launches, landings and decoys, and all kills and captures."""
    deck = history.events(0, history.ticks, Kind.LAUNCH, Kind.TRAP, Kind.BOLTER, Kind.LANDING)
    shots = history.events(0, history.ticks, Kind.SHOT)
    decoys = history.events(0, history.ticks, Kind.DECOY)
    own_shots = shots["thing"][np.isin(shots["other"], list(players))]
    rows = (
        deck[np.isin(deck["thing"], list(players))],
        decoys[np.isin(decoys["other"], own_shots)],
        history.events(0, history.ticks, Kind.KILL, Kind.CAPTURE),
    )
    return sorted(history.unpack(np.concatenate(rows)), key=lambda event: event.tick)


def _highlight(event: Event, models: list[Model], players: set[int]) -> Highlight | None:
    def made(kind: HighlightKind, score: float, caption: str, detail: str = "") -> Highlight:
        tick = event.tick
        return Highlight(kind, tick, tick, score, caption, detail, 0, event.thing, model.length_m)

    model = models[event.model]
    weapon = "" if event.weapon == NO_MODEL else models[event.weapon].title
    match event.kind:
        case Kind.LAUNCH:
            return made(HighlightKind.LAUNCH, 60, "Launch", model.title)
        case Kind.TRAP:
            return made(
                HighlightKind.LANDING, 75, "Trap", f"Wire {event.value:.0f} · {event.label}"
            )
        case Kind.LANDING:
            return made(HighlightKind.LANDING, 45, "Landed", event.label)
        case Kind.BOLTER:
            return made(HighlightKind.LANDING, 35, "Bolter", "The hook missed every wire")
        case Kind.DECOY:
            return made(HighlightKind.ESCAPE, 30, "Missile decoyed", model.title)
        case Kind.CAPTURE:
            taken = made(HighlightKind.CAPTURE, 25, f"{_name(model)} captured")
            return replace(taken, place=(event.x, event.y))
        case Kind.KILL if event.thing in players:
            return made(HighlightKind.LOSS, 80, "Shot down" if weapon else "Jet lost", weapon)
        case Kind.KILL if event.other in players:
            kind = HighlightKind.AIR_KILL if model.domain == AIR else HighlightKind.STRIKE
            score = _kill_score(model) * (0.3 if event.side == NEUTRAL else 1.0)
            kill = replace(made(kind, score, _kill_caption(model), weapon), kills=1)
            if model.type == "runway":  # Its middle can be far from where the bombs fell.
                return replace(kill, thing=NOBODY)
            spectacle = score * (_SUBMERGED_SPECTACLE if model.type == "submarine" else 1.0)
            return replace(kill, spectacle=spectacle, place=(event.x, event.y))
        case Kind.KILL if weapon:
            return made(HighlightKind.ASIDE, _kill_score(model) / 6, _kill_caption(model), weapon)
    return None


def _touchdown_tick(history: History, landing: Event) -> int:
    """A landing is reported when the jet stops, long after the part that is worth seeing."""
    touchdowns = history.events(0, landing.tick + 1, Kind.TOUCHDOWN)
    ticks = touchdowns["tick"][touchdowns["thing"] == landing.thing]
    return int(ticks[-1]) if len(ticks) else landing.tick


def _near_miss_tick(history: History, decoy: Event, players: set[int]) -> int | None:
    """A missile is decoyed out of sight. What shows is its passing the jet, if it comes near."""
    samples = history.samples(decoy.tick, decoy.tick + _MAX_MISS_TICKS)
    missile = samples[samples["thing"] == decoy.thing]
    jet = samples[np.isin(samples["thing"], list(players))]
    ticks, ours, theirs = np.intersect1d(jet["tick"], missile["tick"], return_indices=True)
    apart_m = np.hypot(*(jet[axis][ours] - missile[axis][theirs] for axis in "xy"))
    return int(ticks[apart_m.argmin()]) if (apart_m <= _MAX_MISS_M).any() else None


def _torpedo_releases(
    history: History, models: list[Model], players: set[int], found: list[Highlight]
) -> list[Highlight]:
    """A torpedo runs for so long that the jet is gone by the time of the kill."""
    torpedoes = [int(model.index) for model in models if model.type == "torpedo"]
    rows = history.events(0, history.ticks, Kind.SHOT, Kind.BLAST)
    rows = rows[np.isin(rows["model"], torpedoes) & np.isin(rows["other"], list(players))]
    events, kills = history.unpack(rows), {it.tick for it in found if it.kills}
    hits = {it.thing: it.tick for it in events if it.kind is Kind.BLAST and it.tick in kills}
    away = Highlight(HighlightKind.RELEASE, 0, 0, _RELEASE_SCORE, "Torpedo away")
    return [
        replace(away, tick=it.tick, last_tick=it.tick, thing=it.other, outcome_tick=hits[it.thing])
        for it in events
        if it.kind is Kind.SHOT and it.thing in hits
    ]


def _pilot_names(history: History, catalogue: Catalogue, spawns: Rows) -> dict[int, str]:
    """Who flew each jet. A lone pilot needs no name."""
    if not (spawns["value"] > 0).any():
        return {}
    roster = Roster(history, catalogue)
    return {party.thing: party.title for party in map(roster.party, roster.jets()) if party}


def _with_pilots(highlight: Highlight, event: Event, pilots: dict[int, str]) -> Highlight:
    if event.kind is not Kind.KILL:
        return highlight
    if event.thing in pilots:
        highlight = replace(highlight, caption=f"{pilots[event.thing]} down")
    if event.other in pilots and event.other != event.thing:
        detail = " · ".join(filter(None, (pilots[event.other], highlight.detail)))
        highlight = replace(highlight, detail=detail)
    return highlight


def _add_bookmark(found: list[Highlight], mark: Bookmark) -> None:
    """A bookmark lends its name and its score to the best highlight at that time, if any."""
    near = [
        it
        for it in found
        if it.span().start <= mark.tick <= it.last_tick + _BOOKMARK_DELAY_TICKS
        and it.kind not in (HighlightKind.ASIDE, HighlightKind.LAUNCH, HighlightKind.LANDING)
        and not it.named
    ]
    if not near:
        tick, name = mark.tick, mark.name or "Bookmark"
        found.append(Highlight(HighlightKind.NEWS, tick, tick, _BOOKMARK_SCORE, name, named=True))
        return
    best = max(near, key=lambda it: it.score)
    marked = replace(best, score=best.score + _BOOKMARK_SCORE, named=True)
    found[found.index(best)] = (
        replace(marked, caption=mark.name, detail=best.caption) if mark.name else marked
    )


def _kill_score(victim: Model) -> float:
    """Large, flying and explosive victims score highest, because they look best."""
    flying = 30 if victim.domain == AIR and victim.weapons else 0
    size_m = 20.0 if victim.type == "runway" else min(victim.length_m, 120)
    return 18 + size_m / 2 + flying + min(victim.burst_m, 60) / 2


def _kill_caption(victim: Model) -> str:
    verbs = {AIR: "down", SEA: "sunk", UNDERSEA: "sunk"}
    return f"{_name(victim)} {verbs.get(victim.domain, 'destroyed')}"


def _name(model: Model) -> str:
    return re.sub(r"^The (.)", lambda match: match[1].upper(), model.title)


def _add_or_merge(found: list[Highlight], new: Highlight) -> None:
    """Kills in quick succession merge into one highlight, named after the first of the best."""
    for place in range(len(found) - 1, -1, -1):
        old = found[place]
        if new.tick - old.tick > _MAX_ATTACK_TICKS:
            break
        if new.kills and old.kills and new.tick - old.last_tick <= _SAME_ATTACK_TICKS:
            typical = old.score / (1 + _EXTRA_KILL * (old.kills - 1))
            better = new.score > typical + 1 and new.caption != old.caption
            greater, lesser = (new, old) if better else (old, new)
            score, kills = greater.score + _EXTRA_KILL * lesser.score, old.kills + 1
            detail = f"{kills} kills in one pass"
            found[place] = replace(
                greater,
                tick=old.tick,
                last_tick=new.tick,
                score=score,
                detail=detail,
                kills=kills,
                spectacle=greater.spectacle + _EXTRA_KILL * lesser.spectacle,
                peak_ticks=greater.peak_tick - old.tick,
                place=_middle(old, new) or greater.place,
            )
            return
    found.append(new)


def _middle(old: Highlight, new: Highlight) -> tuple[float, float] | None:
    """The middle of an attack's ground kills, if the new one is near enough to share their fire."""
    if not (old.place and new.place and old.kind is new.kind is HighlightKind.STRIKE):
        return None
    (x, y), (new_x, new_y), share = old.place, new.place, 1 / (old.kills + 1)
    near = abs(new_x - x) <= _SAME_FIRE_M
    return (x + share * (new_x - x), y + share * (new_y - y)) if near else None


def _heavy_damage(
    history: History, models: list[Model], players: set[int], found: list[Highlight]
) -> list[Highlight]:
    """Finds bursts of hits that badly damaged the player's jet without destroying it."""
    hits = history.events(0, history.ticks, Kind.HIT)
    hits = hits[np.isin(hits["thing"], list(players))]
    damage = []
    for burst in np.split(hits, np.flatnonzero(np.diff(hits["tick"]) > _SAME_ATTACK_TICKS) + 1):
        for worst in history.unpack(np.sort(burst, order="value")[-1:]):
            share = float(burst["value"].sum()) / models[worst.model].health
            tick, last = int(burst["tick"][0]), int(burst["tick"][-1])
            if share >= _MIN_DAMAGE and not any(tick <= it.tick <= last for it in found):
                weapon = "" if worst.weapon == NO_MODEL else models[worst.weapon].title
                last = min(last, tick + _DAMAGE_TICKS)
                made = Highlight(HighlightKind.WOUND, tick, last, 70 * share, "Taking hits", weapon)
                damage.append(replace(made, thing=worst.thing))
    return damage


def _radio_calls(history: History, found: list[Highlight]) -> list[Highlight]:
    """Radio calls fill the gaps between highlights. A call can be delayed a little to fit one."""
    busy = [it for it in found if it.kind is not HighlightKind.ASIDE or it.score > _RADIO_SCORE]
    busy.sort(key=lambda it: it.tick)
    calls: list[Highlight] = []
    for said in history.unpack(history.events(0, history.ticks, Kind.DIALOG)):
        tick = int(said.tick)
        for other in merge(busy, calls[-1:], key=lambda it: it.tick):
            if other.tick < tick + HighlightKind.RADIO.hold_s * TICK_RATE:
                tick = max(tick, other.span().stop)
        if tick - said.tick <= _MAX_CALL_DELAY_TICKS:
            speaker = said.label or "Radio"
            calls.append(
                Highlight(HighlightKind.RADIO, tick, tick, _RADIO_SCORE, speaker, said.text)
            )
    return calls


def _objective_delay_ticks(highlight: Highlight) -> int:
    """An objective met within this time is credited to the highlight. A jet takes time to stop."""
    return (5 if highlight.kind is HighlightKind.LANDING else 1) * TICK_RATE


def _credit_objective(found: list[Highlight], objective: Event) -> None:
    """Raises the score of the highlight that decided an objective, or adds one if none did."""
    verdict = "Objective complete" if objective.label == "done" else "Objective failed"
    causes = [
        it for it in found if it.tick <= objective.tick <= it.last_tick + _objective_delay_ticks(it)
    ]
    if not causes:
        tick = objective.tick
        found.append(Highlight(HighlightKind.NEWS, tick, tick, 20.0, verdict, objective.text))
        return
    cause = max(causes, key=lambda it: it.score)
    detail = cause.detail if cause.kind is HighlightKind.LANDING else f"{verdict}: {objective.text}"
    score = cause.score + _OBJECTIVE_SCORE
    found[found.index(cause)] = replace(cause, score=score, detail=detail, decisive=True)
