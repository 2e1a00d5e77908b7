from types import SimpleNamespace

import pytest

from flight.files.cut import Bookmark
from flight.reports.highlights import Highlight, HighlightKind, find_highlights, ranked
from flight.session.history import History
from sim.events import Event, Kind
from sim.setup.models import Model
from tests.support.scripted import Actor, Scripted
from viewer.camera.view import Camera
from viewer.film.reel import best_clips, chapters, edit_reel
from viewer.film.reel_camera import ReelCamera
from viewer.video.timing import Segment, TimeMap

HERO, WINGMAN, TICKS = 1, 2, 180 * 60
NAMES = {"jet": "airplane", "viper": "airplane", "truck": "truck", "frigate": "warship"}
MODELS = [Model(index, type, name) for index, (name, type) in enumerate(NAMES.items())]
for model, length_m in zip(MODELS, (26, 26, 10, 110), strict=True):
    model.length_m = float(length_m)


def event(seconds, kind, model="jet", **fields):
    made = Event(round(seconds * 60), kind, 0.0, 0.0)
    made.model = list(NAMES).index(model)
    for name, value in fields.items():
        setattr(made, name, value)
    return made


def kill(seconds, model, by=HERO):
    return event(seconds, Kind.KILL, model, thing=100 + int(seconds), other=by, side=1, weapon=0)


def found(*events, bookmarks=()):
    history, events = History(), [event(0, Kind.SPAWN, thing=HERO, value=0.0), *events]
    for tick in range(max(each.tick for each in events) + 1):
        history.append([each for each in events if each.tick == tick])
    return find_highlights(history, SimpleNamespace(models=MODELS), 0, bookmarks)


@pytest.fixture(scope="module")
def mission():
    return found(
        event(6, Kind.LAUNCH, thing=HERO),
        *(kill(seconds, "truck") for seconds in (20, 25, 31, 38, 46, 55, 65, 76, 88)),
        kill(110, "frigate"),
        kill(130, "viper"),
        event(172, Kind.TRAP, thing=HERO, value=3.0, label="OK"),
    )


def test_the_best_do_not_repeat_themselves(mission):
    best = [it.caption for it in ranked(mission)][:5]
    assert sorted(best) == ["Launch", "Trap", "frigate sunk", "truck destroyed", "viper down"]


def test_kills_in_one_pass_are_one_highlight_named_for_the_greatest():
    [pass_] = found(kill(5, "truck"), kill(5.5, "frigate"), kill(6, "truck"))
    assert (pass_.caption, pass_.detail) == ("frigate sunk", "3 kills in one pass")


def test_what_completes_an_objective_outranks_a_better_picture():
    done = event(9.2, Kind.OBJECTIVE, label="done", text="Stop the convoy")
    best = next(ranked(found(kill(2, "viper"), kill(9, "truck"), done)))
    assert (best.tick, best.detail) == (540, "Objective complete: Stop the convoy")


def test_a_bookmark_outranks_a_kill_and_a_wingmans_kill_comes_last():
    marks = [Bookmark(900, "Under the bridge")]
    request = ranked(found(kill(2, "frigate", WINGMAN), kill(9, "truck"), bookmarks=marks))
    assert [it.kind for it in request] == [
        HighlightKind.NEWS,
        HighlightKind.STRIKE,
        HighlightKind.ASIDE,
    ]


def test_a_heavy_burst_is_a_highlight_and_a_scratch_is_not():
    hits = [event(at, Kind.HIT, thing=HERO, value=0.1) for at in (2, 8, 8.2, 8.4)]
    assert [(it.kind, it.tick) for it in found(*hits)] == [(HighlightKind.WOUND, 480)]


def test_the_radio_waits_for_a_kill_to_play_out():
    strike, call = found(kill(5, "truck"), event(5, Kind.DIALOG, label="Tower", text="Good hit."))
    assert (call.tick, call.caption, call.detail) == (strike.span().stop, "Tower", "Good hit.")


def test_a_reel_looks_at_a_distant_kill_that_the_director_passes_over():
    victim = Actor(105, "viper", lambda s: (6000 - 100 * s, 300), ends_s=10)
    flight = Scripted(30, [Actor(HERO, "kestrel", lambda s: (100 * s, 300), seat=0), victim])
    aside = Highlight(HighlightKind.ASIDE, 590, 590, 10.0, "", thing=victim.id)
    elsewhere = SimpleNamespace(at=lambda moment, aspect: Camera(0, 0))
    spotlight = ReelCamera(elsewhere, edit_reel([aside], range(1800), 30), 0)
    assert spotlight.at(flight.moment(590)).x == pytest.approx(victim.at(590)[0], abs=200)
    assert spotlight.at(flight.moment(900)).x == 0


@pytest.mark.parametrize("seconds", [8, 20, 45, 120])
def test_a_reel_is_as_long_as_asked_and_never_goes_back(mission, seconds):
    reel = edit_reel(mission, range(TICKS), seconds)
    assert sum(it.video_ticks for it in reel.segments) / 60 == pytest.approx(seconds, rel=0.03)
    marks = [mark for it in reel.segments for mark in (it.start, it.end)]
    assert marks == sorted(set(marks))
    assert marks[0] == 0 < reel.opening_end <= reel.closing_start < marks[-1]


def test_a_reel_leads_into_each_highlight_and_slows_for_the_best(mission):
    reel = edit_reel(mission, range(TICKS), 45)
    speeds = {}
    for it in reel.highlights:
        [segment] = [each for each in reel.segments if each.start + 30 < it.tick < each.end - 30]
        speeds[it.caption] = 1 / (
            segment.time_map.video_time(it.tick + 1) - segment.time_map.video_time(it.tick)
        )
    assert speeds["frigate sunk"] == pytest.approx(HighlightKind.STRIKE.slowest)
    assert speeds["Launch"] == speeds["truck destroyed"] == pytest.approx(1)


def test_a_flight_shorter_than_the_reel_is_shown_whole():
    [segment] = edit_reel([], range(600), 45).segments
    assert (segment.start, segment.end) == (0, 600)


def test_three_clips_show_three_different_moments(mission):
    clips = best_clips(mission, TICKS, 3)
    assert len({it.caption for it, _ in clips}) == 3
    assert all(it.tick in ticks and ticks.stop <= TICKS for it, ticks in clips)


def test_chapters_start_before_their_events_and_inside_the_film(mission):
    named = chapters(mission, [Segment(109 * 60, 140 * 60, TimeMap())])
    assert named == [(109 * 60, "frigate sunk"), (128 * 60, "viper down")]
