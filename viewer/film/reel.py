"""Writes a film of a given length from the highlights of one flight or several."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from math import ceil
from typing import NamedTuple

from flight.reports.highlights import Highlight, HighlightKind, ranked
from sim.units import NOBODY, TICK_RATE
from viewer.film.film import Clip, ClipTransition, Film
from viewer.film.reel_clips import CLOSE_UP_SPEED, close_up, highlight_clip
from viewer.film.reel_flight import (
    DISSOLVE_S,
    MIN_ENDING_S,
    MIN_JUMP_TICKS,
    ReelFlight,
    action_bounds,
    ending_after,
    ending_clip,
    launch_clips,
)

# The title, the launch and the landing with its card take at most this share together.
_CEREMONY_SHARE = 0.19
_TITLE_S, _ENDING_S, _LAUNCH_S = 2.5, 5.5, 3.0
_MIN_LAUNCH_S = 2.0
_TITLE_SHARE = 0.35  # Of the ceremony, when there is room for an ending too.
_FADE_OUT_S = 0.4

_MIN_APART_TICKS = 90  # Two highlights any closer would leave no time to read a caption.
_CAPTION_TICKS, _MIN_LEAD_TICKS = 100, 20  # A caption may stay until just before the next event.
_MIN_PADDING = 0.8  # Lead-ins may shrink to this share to fit one more highlight.
_FILLER_PADDING = 1.7  # A lesser one is shown only if they would otherwise be longer than this.
_FILLER_SCORE = 20.0
_MAX_PADDING = 10_000.0
_REPLAY_PADDING = 1.2  # Beyond this, spare time goes to replays of more kills.
_MAX_REPLAYED_SHARE = 0.3
_SLOWED_SHARE = 0.5  # Only the best get slow motion, because too much of it is tiring.
_MAX_CANDIDATES = 200

# A close-up's length in seconds, and how much of it comes before the moment.
_TEASER_S, _TEASER_LEAD_S = 2.8, 0.7
_REPLAY_S, _REPLAY_LEAD_S = 3.4, 1.0
_MAX_LINGER = 1.8  # With time to spare, a close-up stays on the fire up to this many times as long.
_MAX_STRETCH = 1.6  # Lead-ins grow in steps, and close-ups stretch to take up the difference.
_MAX_ATTACK_S = 2.0  # A replay of several ground kills is longer by up to this, to see them all.
_MAX_CLOSE_UP_SHARE = 0.3
_MIN_TWO_CLOSE_UPS_S = 20.0
_MIN_TEASER_SPECTACLE = 40.0


class _Pick(NamedTuple):
    flight: int
    highlight: Highlight


def edit_reel(flights: Sequence[ReelFlight], seconds: float) -> Film:
    """The film lasts `seconds`, unless the flights are too short to fill it."""
    film = _ReelPlanner(flights, seconds).film()
    while (length_s := _seconds(film.clips)) < 0.97 * seconds:  # The ceremony must shrink too.
        film, seconds = _ReelPlanner(flights, length_s).film(), length_s
    return film


class _ReelPlanner:
    """A list of picks is sorted best first, and `padding` scales every lead-in."""

    def __init__(self, flights: Sequence[ReelFlight], seconds: float) -> None:
        self._flights, self._seconds = flights, seconds
        spare_s = _CEREMONY_SHARE * seconds
        self._title_s = min(_TITLE_S, spare_s)
        self._launch: list[Clip] = []
        self._ending: list[Clip] = []
        self._replayed: list[_Pick] = []
        if (1 - _TITLE_SHARE) * spare_s >= MIN_ENDING_S:
            self._title_s = min(_TITLE_S, _TITLE_SHARE * spare_s)
            self._ending = [ending_clip(flights[-1], min(_ENDING_S, spare_s - self._title_s))]
        if (launch_s := spare_s - self._title_s - _ENDING_S) >= _MIN_LAUNCH_S:
            self._launch = launch_clips(flights[0], min(_LAUNCH_S, launch_s))
        self._bounds = [
            action_bounds(flight, self._ending if flight is flights[-1] else [])
            for flight in flights
        ]

    def film(self) -> Film:
        """Time goes first to highlights, then to more replays, and last to the radio."""
        candidates = [*islice(self._candidates(), _MAX_CANDIDATES)]
        picks = self._added([], [it for it in candidates if not _is_filler(it)], _MIN_PADDING)
        self._add_replays(picks)
        filled = self._added(picks, [*filter(_is_filler, candidates)], _FILLER_PADDING)
        # A call stops its neighbours from growing, so fewer calls can make a longer reel.
        counts = range(len(filled), max(len(picks), 1) - 1, -1)
        picks = max((filled[:count] for count in counts), key=self._longest_s)
        padding, stretch = _greatest(partial(self._fits, picks), 0.1, _MAX_PADDING), 1.0
        if not self._fits(picks, _MAX_PADDING):
            stretch = _greatest(partial(self._fits, picks, padding), 1.0, _MAX_STRETCH)
        titles = list(dict.fromkeys(flight.title for flight in self._flights))
        return Film(
            tuple(self._clips(picks, padding, stretch)),
            title=titles[0] if len(titles) == 1 else "Highlights",
            subtitle=" · ".join(titles[:4]) if len(titles) > 1 else "",
            title_s=round(self._title_s - 0.005, 2),
            fade_out_s=_FADE_OUT_S,
        )

    def _fits(self, picks: Sequence[_Pick], padding: float, stretch: float = 1.0) -> bool:
        return _seconds(self._clips(picks, padding, stretch)) <= self._seconds

    def _longest_s(self, picks: Sequence[_Pick]) -> float:
        return min(_seconds(self._clips(picks, _MAX_PADDING)), self._seconds)

    def _added(self, picks: list[_Pick], candidates: list[_Pick], padding: float) -> list[_Pick]:
        for pick in candidates:
            crowded = any(_crowds(pick, it) for it in picks)
            if crowded or not _pays_off(pick, picks):
                continue
            if not picks or self._fits([*picks, pick], padding):
                picks = [*picks, pick]
        return picks

    def _add_replays(self, picks: Sequence[_Pick]) -> None:
        teased = self._teased(picks)
        kills = [it for it in picks[1:] if it.highlight.spectacle and it is not teased]
        for pick in kills[: ceil(_MAX_REPLAYED_SHARE * len(kills))]:
            self._replayed.append(pick)
            if not self._fits(picks, _REPLAY_PADDING):
                self._replayed.pop()

    def _candidates(self) -> Iterator[_Pick]:
        """Each flight's best comes first, so that every flight is seen."""
        owners: dict[int, _Pick] = {}
        bests = []
        for number, (flight, (start, end)) in enumerate(
            zip(self._flights, self._bounds, strict=True)
        ):
            action = _without_upstaged([it for it in flight.action if start <= it.tick < end])
            if all(it.kind.supporting for it in action):
                middle = round((start + end) / 2)
                action.append(Highlight(HighlightKind.NEWS, middle, middle, 0.0, ""))
            owners |= {id(it): _Pick(number, it) for it in action}
            best = next(it for it in ranked(action) if not it.kind.supporting)
            bests.append(_Pick(number, best))
        yield from sorted(bests, key=lambda it: -it.highlight.score)
        for highlight in ranked([it.highlight for it in owners.values()]):
            if owners[id(highlight)] not in bests:
                yield owners[id(highlight)]

    def _clips(self, picks: Sequence[_Pick], padding: float, stretch: float = 1.0) -> list[Clip]:
        """A close-up opens, the story follows in order of time, and the best is seen twice."""
        best, teased = picks[0], self._teased(picks)
        slowed = set(picks[1 : 1 + ceil(_SLOWED_SHARE * (len(picks) - 1))]) - {*self._replayed}
        in_order = sorted(picks, key=_place)
        spans = self._spans(in_order, padding)
        clips = [*self._launch]
        linger = stretch * min(max(padding / _REPLAY_PADDING, 1.0), _MAX_LINGER)
        for pick, (start, end) in zip(in_order, spans, strict=True):
            whole, highlight = self._flights[pick.flight].whole, pick.highlight
            clip = highlight_clip(whole, highlight, start, end, pick in slowed)
            last = _dissolving(clip) if clips and clips[-1].recording != whole.recording else clip
            clips.append(last)
            if pick in self._replayed or (pick is best and pick is not teased and highlight.score):
                attack_s = (highlight.last_tick - highlight.tick) / TICK_RATE / CLOSE_UP_SPEED
                if highlight.kind is not HighlightKind.STRIKE:  # The others fall out of the frame.
                    attack_s = 0.0
                seconds = max(linger * _REPLAY_S, _REPLAY_S + min(attack_s, _MAX_ATTACK_S))
                replay = self._close_up(pick, seconds, _REPLAY_LEAD_S)
                clips.append(replace(replay, caption="Replay", chapter="Replay"))
        if teased:
            teaser = self._close_up(teased, linger * _TEASER_S, _TEASER_LEAD_S)
            clips[:1] = teaser, _dissolving(clips[0])
        for ending in self._ending:
            clip = ending_after(self._flights[-1], ending, last)
            runs_on = (clip.recording, clip.start) == (last.recording, last.end)
            unbroken = runs_on and not clips[-1].keys and clips[-1].chapter != "Replay"
            clips.append(clip if unbroken else _dissolving(clip))
        return clips

    def _teased(self, picks: Sequence[_Pick]) -> _Pick | None:
        """What the reel opens on: a second fine kill if there is room, and else the best."""
        kills = [it for it in picks if it.highlight.kills]
        first = min(kills, key=_place, default=None)  # This one would be seen twice running.
        fine = [it for it in picks[1:] if it.highlight.spectacle >= _MIN_TEASER_SPECTACLE]
        fine = [it for it in fine if it is not first]
        if fine and self._seconds >= _MIN_TWO_CLOSE_UPS_S:
            return max(fine, key=lambda it: it.highlight.spectacle)
        action = (it for it in picks if it.highlight.kills or it.highlight.thing != NOBODY)
        return max(action, key=lambda it: it.highlight.kills > 0, default=None)

    def _close_up(self, pick: _Pick, seconds: float, lead_s: float) -> Clip:
        seconds = min(seconds, _MAX_CLOSE_UP_SHARE * self._seconds)
        return close_up(self._flights[pick.flight].whole, pick.highlight, seconds, lead_s)

    def _spans(self, in_order: Sequence[_Pick], padding: float) -> list[tuple[float, float]]:
        """Neighbours that overlap, or nearly do, meet between their highlights."""
        spans: list[tuple[float, float]] = []
        for place, (flight, highlight) in enumerate(in_order):
            first, last = self._bounds[flight]
            start, end = self._flights[flight].span(highlight, padding)
            start, end = max(start, first), min(end, last)
            if (
                place
                and in_order[place - 1].flight == flight
                and start - spans[-1][1] < MIN_JUMP_TICKS
            ):
                start = _meeting(in_order[place - 1].highlight, spans[-1][1], highlight, start)
                spans[-1] = spans[-1][0], max(start, spans[-1][0] + 1)
            spans.append((start, max(end, start + 1)))
        return spans


def _greatest(fits: Callable[[float], bool], least: float, most: float) -> float:
    while most / least > 1.002:
        middle = (least * most) ** 0.5
        least, most = (middle, most) if fits(middle) else (least, middle)
    return least


def _place(pick: _Pick) -> tuple[int, int]:
    return pick.flight, pick.highlight.tick


def _pays_off(pick: _Pick, picks: Sequence[_Pick]) -> bool:
    outcome = pick.highlight.outcome_tick
    return outcome is None or (pick.flight, outcome) in map(_place, picks)


def _seconds(clips: Sequence[Clip]) -> float:
    return sum(clip.length for clip in clips) / TICK_RATE


def _meeting(first: Highlight, end: float, second: Highlight, start: float) -> float:
    """Where two clips join, given where each would end and start. A call keeps its own length."""
    done = min(first.last_tick, second.tick - 1)
    gap = second.tick - done
    if first.kind is HighlightKind.RADIO:
        return min(end, second.tick - gap // 3)
    if second.kind is HighlightKind.RADIO:
        return max(start, done + gap // 2)
    between = min(max((end + start) // 2, done + gap // 2), second.tick - gap // 3)
    return max(between, min(first.tick + _CAPTION_TICKS, second.tick - _MIN_LEAD_TICKS))


def _is_filler(pick: _Pick) -> bool:
    it = pick.highlight
    return 0 < it.score <= _FILLER_SCORE and not it.kills


def _without_upstaged(highlights: Sequence[Highlight]) -> list[Highlight]:
    """The director films a kill, so a decoy at that time would only give it a wrong caption."""
    kills = [it for it in highlights if it.kills]
    return [
        it
        for it in highlights
        if it.kind is not HighlightKind.ESCAPE
        or it.named
        or not any(_crowds(_Pick(0, it), _Pick(0, kill)) for kill in kills)
    ]


def _crowds(new: _Pick, old: _Pick) -> bool:
    first, second = sorted((new.highlight, old.highlight), key=lambda it: it.tick)
    return new.flight == old.flight and second.tick - first.last_tick < _MIN_APART_TICKS


def _dissolving(clip: Clip) -> Clip:
    return replace(clip, transition=ClipTransition.DISSOLVE, transition_s=DISSOLVE_S)
