"""The way from the menu to a shared flight, and what a rollback leaves to see and hear."""

from contextlib import ExitStack
from threading import Semaphore

import pygame
import pytest

from flight.game import Angels22
from flight.missions.mission import load_mission
from flight.session.lobby_choices import offer_of
from flight.session.multiplayer import MatchOptions, run_autopilot_frame
from replay import ReplayError
from replay.net import Address, GuestLobby, HostLobby, Offer, Option, limits
from sim.events import Kind
from sim.units import RED
from tests.support.driving import Driver
from tests.support.flights import playback_of
from tools.bench._local_match import LocalMatch
from tools.bench._relay import NetworkConditions
from viewer.camera.view import Camera
from viewer.flat.renderer import Renderer
from viewer.screens.network.play import SharedDebriefing, SharedPlayScreen
from viewer.screens.title import Title
from viewer.sound.mixer import listen
from viewer.ui.widgets import Dialog

TURN_S = 0.1


class Player(Driver):
    """Sits at the window, while `turn_others` runs the other machines."""

    turn_others = staticmethod(lambda: None)

    @property
    def screen(self):
        return self.window.screens[-1]

    def go_to(self, label):
        for _ in self.screen.widgets:
            if self.screen.focus.label == label:
                return
            self.press("down")
        raise AssertionError(f"there is no {label!r}")

    def choose(self, *labels):
        for label in labels:
            self.go_to(label)
            self.press("return")

    def fill_in(self, label, text):
        self.go_to(label)
        self.press("ctrl+backspace")
        self.type(text)

    def until(self, condition):
        """Only the last frame is drawn."""
        for _ in range(300):
            if condition():
                self.picture()
                return
            self.turn_others()
            self.screen.update(TURN_S)
        raise AssertionError(f"it did not happen; the window shows {self.screen}")


@pytest.fixture
def player(app):
    app.window.push(Title(app))
    return Player(app.window)


@pytest.fixture
def keep():
    with ExitStack() as closing:
        yield closing.enter_context


def test_hosting_from_the_menu_with_a_name_and_a_side_and_starting_early(player, keep):
    player.choose("Fly together", "Host", "Seats")
    player.fill_in("Port", "0")
    player.choose("Open the lobby")
    screen, lobby = player.screen, player.screen.lobby
    assert (lobby.address.host, lobby.code, lobby.offer.title) == ("127.0.0.1", "", "Dogfight")
    guest = keep(GuestLobby(Angels22(), lobby.address, name="Ada"))
    player.turn_others = lambda: guest.poll(TURN_S)
    player.fill_in("Name", "Grace")
    player.choose("Side", "Ready")
    player.until(lambda: guest.players)
    assert screen.status == "Waiting for 1 more player"
    guest.choose(guest.players[1]._replace(ready=True))
    player.until(lambda: lobby.ready)
    player.choose("Start with those here")
    player.until(lambda: guest.start)

    flight = MatchOptions().flight(guest)
    player.turn_others = lambda: run_autopilot_frame(flight, TURN_S)
    player.until(lambda: flight.recorder.tick > 30)
    assert [(it.name, it.side) for it in flight.scene().seats] == [("Grace", RED), ("Ada", RED)]
    player.press("escape")
    player.until(lambda: flight.recorder.tick > 90)  # The menu pauses nothing.
    flight.match.close(linger_s=0)
    player.until(lambda: screen.flight.match.absent)
    player.press("right", "return")
    assert isinstance(player.screen, SharedDebriefing)


def test_joining_from_the_menu_after_a_wrong_code_and_outliving_the_host(player, keep):
    mission = load_mission("two-fronts")
    host = keep(HostLobby(Angels22(), offer_of(mission, 2), Address(port=0), code="tomcat"))
    player.turn_others = lambda: host.poll(TURN_S)
    player.choose("Fly together", "Join")
    player.fill_in("Address", str(host.address))
    player.choose("Join")
    player.until(lambda: isinstance(player.screen, Dialog))
    assert player.screen.message.endswith("refused: it needs a join code.")
    player.press("return")
    player.fill_in("Join code", "tomcat")
    player.press("return")
    player.until(lambda: player.screen.status == "Waiting for you to be ready")
    player.choose("Ready")
    player.until(lambda: player.screen.status == "Waiting for Player 1")
    host.choose(host.players[0]._replace(ready=True))
    player.until(lambda: player.screen.status == "Starting in 2")

    flight = MatchOptions(mission).flight(host)
    player.turn_others = lambda: run_autopilot_frame(flight, TURN_S)
    player.until(lambda: flight.recorder.tick > 30)
    assert isinstance(player.screen, SharedPlayScreen)
    player.turn_others = lambda: None
    player.until(lambda: isinstance(player.screen, SharedDebriefing))
    assert player.screen.heading == "Connection lost"
    flight.match.close(linger_s=0)


def drag_window(player, monkeypatch, turns):
    """Holds the window's thread inside SDL, as Windows does, while the others play on."""
    screen, turned = player.screen, Semaphore(0)
    keep_alive = screen.keep_alive

    def turn(_):
        player.turn_others()
        keep_alive(TURN_S)
        turned.release()

    def held():
        assert all(turned.acquire(timeout=30) for _ in range(turns))

    with monkeypatch.context() as patch:
        patch.setattr(screen, "keep_alive", turn)
        patch.setattr("viewer.ui.sdl.pump_events", held)
        patch.setattr("viewer.ui.events.FRAME_S", 0.001)
        player.window.frame(0)


def test_dragging_the_window_loses_neither_the_lobby_nor_the_flight(player, keep, monkeypatch):
    mission = load_mission("two-fronts")
    host = keep(HostLobby(Angels22(), offer_of(mission, 2), Address(port=0)))
    player.turn_others = lambda: host.poll(TURN_S)
    player.choose("Fly together", "Join")
    player.fill_in("Address", str(host.address))
    player.press("return")
    player.until(lambda: player.screen.status == "Waiting for you to be ready")
    drag_window(player, monkeypatch, round(1.2 * limits.LOADING_TIMEOUT_S / TURN_S))
    player.choose("Ready")
    host.choose(host.players[0]._replace(ready=True))
    player.until(lambda: player.screen.status == "Starting in 2")

    flight = MatchOptions(mission).flight(host)
    player.turn_others = lambda: run_autopilot_frame(flight, TURN_S)
    player.until(lambda: flight.recorder.tick > 30)
    drag_window(player, monkeypatch, round(1.5 * limits.MAX_BEHIND_S / TURN_S))
    assert flight.recorder.tick > 60 * limits.MAX_BEHIND_S + 30
    assert not flight.match.absent
    assert isinstance(player.screen, SharedPlayScreen)
    flight.match.close(linger_s=0)


def test_a_lobby_shows_whatever_a_host_offers(player, keep):
    odd = "\0\n\u202e\U0001f6e9 " * 200
    offer = Offer(odd, odd, (Option(odd, (odd,)),), ((0,),) * 8)
    host = keep(HostLobby(Angels22(), offer, Address(port=0)))
    player.turn_others = lambda: host.poll(TURN_S)
    player.choose("Fly together", "Join")
    player.fill_in("Address", str(host.address))
    player.press("return")
    player.until(lambda: player.screen.status == "Waiting for 6 more players")


def test_guesses_that_were_taken_back_leave_no_trace_in_picture_or_sound(tmp_path):
    renderer, guessed = Renderer(), set()

    def witness(renderer, moment):
        jet, surface = moment.scene.jet(1) or moment.scene.jet(0), pygame.Surface((320, 180), 0, 32)
        camera = Camera(jet.x if jet else 3500, 250, 1.0)
        renderer.draw(surface, moment, camera)
        return pygame.image.tobytes(surface, "RGB"), listen(moment, camera, 1).voices

    def shots(history):
        return {row.tobytes() for row in history.events(0, history.ticks, Kind.SHOT)}

    def fly():
        before = guest.tick
        local_match.fly()
        guessed.update(shots(guest.history))
        if guest.tick > max(before, 400) and guest.tick % 10 == 0:
            witness(renderer, guest.moment(guest.tick))

    with LocalMatch(tmp_path) as local_match:
        local_match.start_match(
            MatchOptions(load_mission("dogfight"), 1, 540), 4, NetworkConditions(stall_period_s=1)
        )
        guest = local_match.flights[1]
        local_match.until(lambda: all(it.over for it in local_match.flights), fly)

    replayed = playback_of(local_match.flights[0].recorder.path).moment(540)
    assert guessed > shots(replayed.history) != set()
    for rows in "events", "samples":
        live, true = (getattr(it.history, rows)(0, 541) for it in (guest, replayed))
        fields = [name for name in live.dtype.names if name not in ("label", "text")]
        assert live[fields].tolist() == true[fields].tolist()
    assert witness(renderer, guest.moment(540)) == witness(Renderer(), replayed)


def test_a_host_frees_the_seats_of_those_who_never_get_ready(player, keep):
    player.choose("Fly together", "Host", "Seats")
    player.fill_in("Port", "0")
    player.choose("Open the lobby")
    lobby = player.screen.lobby
    idle = keep(GuestLobby(Angels22(), lobby.address))
    player.turn_others = lambda: idle.poll(TURN_S)
    player.until(lambda: idle.players)
    keen = keep(GuestLobby(Angels22(), lobby.address, name="Ada"))
    player.turn_others = lambda: (keen.poll(TURN_S), idle.poll(TURN_S))
    player.until(lambda: keen.players)
    keen.choose(keen.players[2]._replace(ready=True))
    player.until(lambda: lobby.players[2].ready)
    player.choose("Remove guests who are not ready")
    with pytest.raises(ReplayError, match="would not wait any longer"):
        player.until(lambda: False)
    player.turn_others = lambda: keen.poll(TURN_S)
    player.until(lambda: keen.seat == 1)
    assert [each.name for each in keen.players] == ["Player 1", "Ada"]


def test_a_host_is_told_once_of_a_guest_that_must_update(player, keep, monkeypatch):
    notices, older = [], Angels22()
    monkeypatch.setattr(player.window, "notify", notices.append)
    player.choose("Fly together", "Host")
    player.fill_in("Port", "0")
    player.choose("Open the lobby")
    older.ruleset = 1
    guest = keep(GuestLobby(older, player.screen.lobby.address))
    player.turn_others = lambda: guest.poll(TURN_S)
    player.until(lambda: notices)
    player.screen.update(TURN_S)
    (notice,) = notices
    assert notice.startswith("A guest was refused: it runs an older release (ruleset 1,")
