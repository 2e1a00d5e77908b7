import pygame
import pytest

from flight.missions.mission import load_mission
from flight.session.history import History
from flight.session.live import Flight
from flight.session.moment import Moment
from flight.session.playback import Playback
from sim import commands
from sim.events import Event, Kind
from tests.support.flights import fly
from viewer.camera.follow import FollowCamera
from viewer.camera.view import View
from viewer.controls import DEFAULT_BINDINGS, Controls
from viewer.flat.renderer import Renderer
from viewer.gfx.canvas import Canvas
from viewer.hud import Hud, sight

pytestmark = pytest.mark.usefixtures("private_machine")

BOMBING_RUN = """
terrain = { length_m = 6000, land = [] }
seat = { model = "kestrel", loadout = ["bomb_500"], x = 600, y = HEIGHT }
thing = { model = "freighter", x = 3400 }
"""
DUEL = """
terrain = { length_m = 6000, land = [] }
seat = { model = "kestrel", x = 600, y = 400 }
thing = { model = "wasp", name = "Ace", side = "red", x = 1600, y = 400 }
objective = { name = "duel", text = "Win", mark = "Ace" }
"""
LAST_STAND = """
terrain = { length_m = 2000, land = [] }
seat = { model = "kestrel", x = 600, y = 400 }
objective = { name = "NAME", text = "Hold on" }
script = 'when time > 0: lose "Overrun."'
"""
KEYS = Controls(DEFAULT_BINDINGS).captions(gamepad=False)


@pytest.fixture(scope="module")
def strike():
    return fly(seconds=12)


@pytest.fixture(scope="module")
def hud():
    return Hud(Renderer())


@pytest.fixture
def words(monkeypatch, hud):
    """Draws the HUD, and returns each line that it set with the box that the line takes."""
    found, text = {}, Canvas.text

    def noting(canvas, line, at, style, align="left"):
        width = text(canvas, line, at, style, align)
        left = at[0] - width * {"left": 0, "centre": 0.5, "right": 1}[align]
        found[line] = canvas.pixels((left, at[1] - style.size * 0.35, width, style.size * 0.7))
        return width

    def words(moment, size=(640, 360), **options):
        found.clear()
        picture(hud, moment, size, **options)
        return dict(found)

    monkeypatch.setattr(Canvas, "text", noting)
    return words


def picture(hud, moment, size=(640, 360), **options):
    surface = pygame.Surface(size, 0, 32)
    hud.draw(
        surface, View(FollowCamera().at(moment, size[0] / size[1]), *size), moment, 0, **options
    )
    return pygame.image.tobytes(surface, "RGB")


@pytest.mark.parametrize(("name", "banner"), [("wave", "Flight over"), ("hold", "Mission failed")])
def test_the_end_of_endless_waves_is_not_called_a_failure(tmp_path, words, name, banner):
    (path := tmp_path / "last-stand.toml").write_text(LAST_STAND.replace("NAME", name))
    with Flight(load_mission(path), 1, None) as flight:
        while not flight.scene().outcome:
            flight.step([0])
        flight.step([0])
        assert banner in words(flight.moment(flight.tick))


def test_the_hud_is_the_same_live_and_after_seeking_back(strike, hud):
    time = 299.5
    live = fly(seconds=5).moment(time)
    playback = Playback(strike.recorder.recording)
    assert picture(hud, playback.moment(700)) != picture(hud, playback.moment(time))
    assert picture(hud, playback.moment(time)) == picture(Hud(Renderer()), live)


@pytest.mark.parametrize("size", [(1280, 720), (1080, 1920), (720, 720), (2560, 720), (400, 1200)])
def test_no_words_leave_the_picture_or_lie_on_others(strike, words, size):
    boxes = words(strike.moment(strike.tick), size, keys=KEYS, bottom=40)
    assert {"Speed", "Gun", "Kills", "Destroy the fuel dump"} <= set(boxes)
    for line, box in boxes.items():
        assert pygame.Rect(0, 0, size[0], size[1] - 40).contains(box), line
        assert len(box.collidelistall(list(boxes.values()))) == 1, line


@pytest.mark.parametrize("size", [(2, 2), (16, 400), (400, 16)])
def test_a_tiny_picture_still_gets_a_hud(strike, words, size):
    assert "Speed" in words(strike.moment(strike.tick), size)


def test_a_pilot_who_starts_over_the_runway_is_told_the_keys_and_not_to_land(words):
    flight = Flight(load_mission("survival"), 1, None)
    for _ in range(20):
        flight.step([0])
    assert flight.scene().seats[0].approach
    shown = words(flight.moment(20), keys=KEYS)
    assert "All keys" in shown and "Lower the gear to land" not in shown


def test_only_a_live_pilot_is_told_what_to_press(words):
    on_deck = fly(seconds=0).moment(0)
    assert {"Press", "Up", "to launch"} <= set(words(on_deck, keys=KEYS))
    assert "Up" not in words(on_deck)


def test_radio_calls_that_come_together_are_shown_one_after_another(strike, words):
    calls = [Event(0, Kind.DIALOG, 0.0, 0.0) for _ in range(2)]
    calls[0].text, calls[1].text = "First call", "Second call"
    history, playback, shown = History(), Playback(strike.recorder.recording), []
    history.append(calls)
    for tick in (30, 150, 600):
        lines = words(Moment(tick, playback.moment(tick).scene, history))
        shown.append([line for line in lines if line.endswith("call")])
    assert shown == [["First call"], ["Second call"], []]


def test_a_bomb_lands_where_the_sight_was(hud, monkeypatch, open_flight):
    sighted = []
    monkeypatch.setattr(sight, "_draw_bomb_sight", lambda _, x, *rest: sighted.append(x))
    flight = open_flight('loadout = ["bomb_500"], x = 600, y = 200')
    picture(hud, flight.moment(0))
    flight.step([commands.RELEASE])
    blasts = [e for _ in range(400) for e in flight.step([0]) if e.kind is Kind.BLAST]
    assert sighted == [pytest.approx(blasts[0].x, abs=15)]


@pytest.mark.parametrize("height_m", [80, 420])
def test_a_bomb_released_on_the_cue_hits_even_a_target_out_of_sight(tmp_path, words, height_m):
    (path := tmp_path / "run.toml").write_text(BOMBING_RUN.replace("HEIGHT", str(height_m)))
    cues = []
    with Flight(load_mission(path), 1, None) as flight:
        ship = next(thing for thing in flight.scene().things if thing.model.name == "freighter")
        while "Release" not in cues:
            assert flight.tick < 1800
            for _ in range(6):
                flight.step([0])
            lines = words(flight.moment(flight.tick), (320, 180), keys=KEYS)
            cues += [line for line in lines if line.startswith("Release") and flight.tick > 540]
        flight.step([commands.RELEASE])
        hits = [e for _ in range(600) for e in flight.step([0]) if e.kind is Kind.HIT]
    assert list(dict.fromkeys(cues)) == [*(f"Release in {n}" for n in (3, 2, 1)), "Release"]
    assert [event.thing for event in hits] == [ship.id]


def test_a_replay_shows_the_hangars_choices(landed, words):
    assert "Change loadout" in words(landed.moment(landed.tick))
    landed.step([commands.LOADOUT])
    landed.step([commands.fit(1, 0)])
    assert {"Pylon 1", "Empty", "Weight"} <= set(words(landed.moment(landed.tick)))


def test_the_approach_is_talked_down_and_the_trap_is_announced(landed, words):
    (trap,) = landed.history.unpack(landed.history.events(0, landed.tick, Kind.TRAP))
    playback = Playback(landed.recorder.recording)
    assert "On the ball" in words(playback.moment(trap.tick - 60))
    assert "Trap" in words(playback.moment(trap.tick + 30))


def test_an_aircraft_that_is_also_the_objective_gets_one_pointer(tmp_path, words):
    (path := tmp_path / "duel.toml").write_text(DUEL)
    with Flight(load_mission(path), 1, None) as flight:
        lines = words(flight.moment(0))
    assert [line for line in lines if line.endswith("1.0 km")] == ["Airplane 1.0 km"]
