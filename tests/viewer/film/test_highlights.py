from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import pytest

from flight.files.cut import Bookmark
from flight.reports.highlights import Highlight, HighlightKind, find_highlights, ranked
from flight.session.history import History
from sim.events import Event, Kind
from sim.setup.models import Model
from viewer.camera.perspective import ViewKind
from viewer.film.chapters import best_clips, clip_chapters, highlight_chapters
from viewer.film.film import Clip
from viewer.film.reel import edit_reel
from viewer.film.reel_flight import ReelFlight
from viewer.film.timeline import FilmTimeline

HERO, WINGMAN, TICKS = 1, 2, 180 * 60
NAMES = {"jet": "airplane", "viper": "airplane", "truck": "truck", "frigate": "warship"}
NAMES["torpedo"] = "torpedo"
MODELS = [Model(index, type, name) for index, (name, type) in enumerate(NAMES.items())]
for model, length_m in zip(MODELS, (26, 26, 10, 110, 4), strict=True):
    model.length_m = float(length_m)
MODELS[1].weapons = [0]


def event(seconds, kind, model="jet", **fields):
    made = Event(round(seconds * 60), kind, 10.0 * seconds, 0.0)
    made.model = list(NAMES).index(model)
    for name, value in fields.items():
        setattr(made, name, value)
    return made


def kill(seconds, model, by=HERO):
    return event(seconds, Kind.KILL, model, thing=100 + int(seconds), other=by, side=1, weapon=0)


def found(*events, bookmarks=(), samples=lambda tick: ()):
    history, events = History(), [event(0, Kind.SPAWN, thing=HERO, value=0.0), *events]
    for tick in range(max(each.tick for each in events) + 1):
        history.append([each for each in events if each.tick == tick], samples(tick + 1))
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
    assert pass_.place == (55, 0)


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


def test_a_reel_keeps_the_camera_on_a_jet_that_is_hit():
    film = reel(found(kill(5, "truck"), event(8, Kind.HIT, thing=HERO, value=0.5)), 12)
    assert {clip.keys[0].follow for clip in showing(film, 8)} == {HERO}


def test_the_radio_waits_for_a_kill_to_play_out():
    strike, call = found(kill(5, "truck"), event(5, Kind.DIALOG, label="Tower", text="Good hit."))
    assert (call.tick, call.caption, call.detail) == (strike.span().stop, "Tower", "Good hit.")


def reel(highlights, seconds, ticks=TICKS, shot_starts=()):
    whole = Clip(Path("a"), 0, ticks)
    return edit_reel([ReelFlight(whole, "Raid", highlights, shot_starts)], seconds)


def showing(film, seconds):
    return [clip for clip in film.clips if clip.start <= 60 * seconds < clip.end]


def test_a_decoy_does_not_take_the_caption_of_a_kill_at_the_same_time():
    strike = Highlight(HighlightKind.STRIKE, 630, 630, 20.0, "Truck destroyed", kills=1, thing=105)
    decoy = Highlight(HighlightKind.ESCAPE, 600, 600, 30.0, "Missile decoyed", thing=106)
    assert {clip.caption for clip in reel([decoy, strike], 10).clips} == {"", "Truck destroyed"}


@pytest.mark.parametrize(("model", "camera"), [("truck", "orbit"), ("frigate", None)])
def test_a_close_up_in_3d_circles_only_what_is_small(model, camera):
    whole = Clip(Path("a"), 0, TICKS, view=ViewKind.SOLID)
    opening = edit_reel([ReelFlight(whole, "Raid", found(kill(20, model)))], 10).clips[0]
    assert (opening.camera, opening.shown_view) == (camera, ViewKind.SOLID)


def test_a_reel_looks_at_a_distant_kill_that_the_director_passes_over():
    aside = Highlight(HighlightKind.ASIDE, 590, 590, 10.0, "Viper down", thing=105)
    assert [key.follow for key in reel([aside], 10).clips[1].keys] == [105]


@pytest.mark.parametrize("seconds", [8, 20, 45, 120])
def test_a_reel_is_as_long_as_asked_and_a_fifth_at_most_is_launch_landing_and_cards(
    mission, seconds
):
    film = reel(mission, seconds)
    assert FilmTimeline(film.clips).end / 60 == pytest.approx(seconds, rel=0.01)
    deck_s = sum(clip.length for clip in showing(film, 6) + showing(film, 172)) / 60
    assert 0 < film.title_s + deck_s <= seconds / 5
    assert len(showing(film, 172)) == (seconds > 8)


@pytest.mark.parametrize("seconds", [8, 20, 45, 120])
def test_a_reel_opens_on_a_kill_and_shows_the_best_from_two_angles(mission, seconds):
    film = reel(mission, seconds)
    assert 0 < film.clips[0].offset_of(60 * (130 if seconds >= 20 else 110)) < 60
    wide, close = sorted(showing(film, 110), key=lambda clip: len(clip.keys))
    assert (wide.caption, wide.keys) == ("frigate sunk", ())
    tight, drawn_back = close.keys
    assert (close.speed, tight.place[0], drawn_back.place[0]) == (0.5, 1100, 1100)
    assert tight.zoom > 1.5 * drawn_back.zoom


def test_after_its_opening_a_reel_keeps_to_the_order_of_the_flight(mission):
    clips = [clip for clip in reel(mission, 60).clips[1:] if clip.chapter != "Replay"]
    assert (clips[0].chapter, clips[-2].caption) == ("Launch", "viper down")
    assert all(before.end <= after.start for before, after in pairwise(clips))


def test_radio_calls_only_fill_time_that_the_fighting_leaves():
    calls = [event(at, Kind.DIALOG, label="Tower", text="Hello.") for at in (3, 50, 150)]
    flight = found(*calls, *(kill(at, "truck") for at in (20, 30, 70, 90)))
    short, long = ([it for it in reel(flight, s).clips if it.caption == "Tower"] for s in (28, 90))
    assert (len(short), len(long)) == (0, 3)
    assert max(clip.length for clip in long) < 4 * 60


def test_results_without_a_landing_follow_the_last_kill_and_do_not_repeat_it():
    clips = reel(found(kill(20, "frigate"), kill(178, "truck")), 19).clips
    *_, last, ending = (clip for clip in clips if clip.chapter != "Replay")
    assert (last.caption, ending.start, ending.results_at) == ("truck destroyed", *[last.end] * 2)


def test_an_objective_that_troops_take_in_the_last_seconds_is_in_the_reel():
    taken = event(176, Kind.CAPTURE, "truck", thing=9), event(176, Kind.OBJECTIVE, label="done")
    film = reel(found(kill(20, "frigate"), *taken), 30)
    assert "truck captured" in [clip.caption for clip in showing(film, 177)]
    assert film.clips[-1].end <= TICKS


def test_a_flight_of_few_kills_spends_its_time_on_close_ups_and_still_fills_the_reel():
    calls = [event(at, Kind.DIALOG, label="Tower", text="Hello.") for at in (3, 26, 50)]
    film = reel(found(*calls, kill(10, "truck"), kill(16, "truck"), kill(22, "frigate")), 50)
    assert FilmTimeline(film.clips).end / 60 == pytest.approx(50, rel=0.01)
    assert sum(clip.length for clip in film.clips if clip.keys) / 60 > 2.8 + 2 * 3.4


def test_a_flight_too_short_for_its_reel_is_not_padded():
    [clip] = reel([], 45, ticks=600).clips
    assert (clip.start, clip.end) == (0, 600)


def test_a_reel_ends_on_the_touchdown_and_not_on_the_end_of_the_roll():
    landing = event(160, Kind.TOUCHDOWN, thing=HERO), event(172, Kind.LANDING, thing=HERO)
    film = reel(found(kill(20, "truck"), *landing), 30)
    assert showing(film, 160) == [film.clips[-1]]


def test_a_bookmark_at_a_kill_names_its_caption_and_its_chapter():
    done = event(9, Kind.OBJECTIVE, label="done")
    marked = found(kill(9, "frigate"), done, bookmarks=[Bookmark(530, "My best")])
    assert reel(marked, 10).clips[1].caption == "My best"
    in_reel = clip_chapters(FilmTimeline(reel(marked, 10).clips), lambda clip: ())
    assert [name for _, name in in_reel] == ["My best"]
    whole = FilmTimeline([Clip(Path(), 0, TICKS)])
    assert highlight_chapters(whole, marked) == [(420, "My best")]


def test_three_clips_show_three_different_moments(mission):
    clips = best_clips(mission, TICKS, 3)
    assert len({it.caption for it, _ in clips}) == 3
    assert all(it.tick in ticks and ticks.stop <= TICKS for it, ticks in clips)


def test_chapters_start_before_their_events_and_inside_the_film(mission):
    named = highlight_chapters(FilmTimeline([Clip(Path(), 109 * 60, 140 * 60)]), mission)
    assert named == [(0, "frigate sunk"), (19 * 60, "viper down")]


@pytest.mark.parametrize("seconds", [20, 45])
def test_the_results_stay_long_enough_to_read(mission, seconds):
    ending = reel(mission, seconds).clips[-1]
    assert ending.end - ending.results_at >= 2.3 * 60


def test_a_replay_does_not_call_its_target_destroyed_while_it_stands(mission):
    replays = [clip for clip in reel(mission, 45).clips if clip.chapter == "Replay"]
    assert {(clip.caption, clip.detail) for clip in replays} == {("Replay", "")}


def test_a_reel_does_not_open_on_the_kill_that_comes_next():
    opening, first, *_ = reel(found(kill(20, "viper"), kill(60, "frigate")), 20).clips
    assert (opening.start // 60, first.caption) == (59, "viper down")


@pytest.mark.parametrize("seconds", range(12, 30, 3))
def test_no_clip_starts_or_ends_on_a_scrap_of_another_shot(seconds):
    starts = [60 * at + by for at in (20, 60) for by in (-140, 190)] + [TICKS - 50]
    film = reel(found(kill(20, "viper"), kill(60, "frigate")), seconds, shot_starts=starts)
    assert FilmTimeline(film.clips).end / 60 == pytest.approx(seconds, rel=0.01)
    for clip in (clip for clip in film.clips if not clip.keys):
        inside = [tick for tick in starts if clip.start < tick < clip.end]
        assert min(b - a for a, b in pairwise([clip.start, *inside, clip.end])) >= 60


def test_a_caption_stays_until_just_before_the_next_event():
    film = reel(found(kill(20, "viper"), kill(21.9, "truck"), kill(60, "frigate")), 30)
    [first] = (clip for clip in showing(film, 20) if not clip.keys)
    assert 90 <= first.end - first.caption_at < 114


def test_a_torpedo_is_seen_to_drop_only_if_it_is_seen_to_kill():
    def torpedo(kind, seconds, thing):
        return event(seconds, kind, "torpedo", thing=thing, other=HERO)

    miss = torpedo(Kind.SHOT, 10, 7), torpedo(Kind.BLAST, 17, 7)
    hit = torpedo(Kind.SHOT, 30, 8), torpedo(Kind.BLAST, 37, 8), kill(37, "frigate")
    release, sinking = flight = found(*miss, *hit)
    [clip] = showing(reel(flight, 20), 30)
    assert (release.tick, clip.caption, clip.keys[0].follow) == (1800, "Torpedo away", HERO)
    assert "Torpedo away" not in [it.caption for it in reel(flight, 20, sinking.tick).clips]


@pytest.mark.parametrize(("miss_m", "ticks"), [(30, [360]), (300, [])])
def test_a_decoy_is_shown_as_the_missile_passes_and_only_if_it_comes_near(miss_m, ticks):
    def samples(tick):
        places = {HERO: (0, 0), 9: (5 * (360 - tick), miss_m)}
        return [(tick, thing, 0, 0, *at, 0, 0, 1) for thing, at in places.items() if tick % 6 == 0]

    flare, decoy = event(4, Kind.SHOT, thing=8, other=HERO), event(4, Kind.DECOY, thing=9, other=8)
    flight = found(flare, decoy, event(9, Kind.SHOT), samples=samples)
    assert [it.tick for it in flight] == ticks
