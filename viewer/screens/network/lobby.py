"""The lobby: one's own choices on the left, and everyone's on the right."""

from math import ceil

from pygame import FRect

from flight.session.multiplayer import MatchOptions, SharedFlight
from replay import ReplayError
from replay.net import NAME_CHARS, HostLobby, Lobby, Offer, Player
from viewer.gfx.canvas import Canvas
from viewer.screens.app import NAME, App
from viewer.screens.backdrop import DemoBattle
from viewer.screens.navigator import Backdrop
from viewer.screens.network.play import SharedPlayScreen
from viewer.screens.network.player_list import draw_player_list
from viewer.screens.page import HEAD, Page
from viewer.ui.notice import capitalised
from viewer.ui.widgets import Button, Choice, Dialog, TextField, Toggle

_PLAYER_LIST_WIDTH = 720
_COUNTDOWN_S = 3.0


class LobbyScreen(Page):
    """Owns the lobby. Once every seat is taken and ready, it counts down to the flight.

    Afterwards `flight` is the one that began, or `failure` says why none did.
    """

    networked = True
    overline = "Lobby"
    heading = "Calling…"
    hints = ("Enter", "Select"), ("Esc", "Leave")
    shade_width, column_width = 700, 640

    def __init__(
        self, app: App, lobby: Lobby, options: MatchOptions, backdrop: Backdrop | None = None
    ) -> None:
        super().__init__(app, backdrop or DemoBattle(app))
        self.lobby, self._options = lobby, options
        self.flight: SharedFlight | None = None
        self.failure: ReplayError | None = None
        self.status = self._notice = ""
        self._shown: list[Player] = []
        self._countdown_s = _COUNTDOWN_S
        self._start_early = Button("Start with those here", self._begin)
        self._remove = Button("Remove guests who are not ready", self._remove_unready)

    def leave(self) -> None:
        self.window.set_title(NAME)
        self.lobby.close()

    def keep_alive(self, elapsed_s: float) -> None:
        try:
            if not self.failure:
                self.lobby.poll(elapsed_s)
        except ReplayError as error:
            self.failure = error

    def update(self, elapsed_s: float) -> None:
        super().update(elapsed_s)
        lobby = self.lobby
        self.keep_alive(elapsed_s)
        if self.failure:
            self._fail(self.failure)
            return
        if lobby.offer is None or not lobby.players:
            return
        if lobby.notice != self._notice:
            self._notice = lobby.notice
            self.window.notify(_sentence(lobby.notice))
        counting = lobby.full and lobby.ready
        self._countdown_s = self._countdown_s - elapsed_s if counting else _COUNTDOWN_S
        self._start_early.enabled = lobby.ready
        self._remove.enabled = not all(guest.ready for guest in lobby.players[1:])
        self._show(lobby.offer)
        if lobby.start or (isinstance(lobby, HostLobby) and self._countdown_s <= 0):
            self._begin()

    def paint_content(self, canvas: Canvas, frame: FRect) -> None:
        offer = self.lobby.offer
        if offer is None or not self.widgets:
            return
        self.draw_below_column(canvas, frame, offer.description, 32)
        top = frame.top + HEAD - 20
        room = FRect(
            frame.right - _PLAYER_LIST_WIDTH, top, _PLAYER_LIST_WIDTH, frame.bottom - 40 - top
        )
        draw_player_list(canvas, room, self.app.renderer.things, self.lobby, offer, self.status)

    def _show(self, offer: Offer) -> None:
        players, status = self.lobby.players, self._status_in(offer)
        if (players, status) == (self._shown, self.status):
            return
        self._shown, self.status, self.heading = players.copy(), status, offer.title
        if not self.widgets:
            self._add_widgets(offer, players[self.lobby.seat])
        self.window.set_title(f"{NAME} – Lobby ({len(players)} of {offer.seats})")
        self.window.redraw()

    def _status_in(self, offer: Offer) -> str:
        players = self.lobby.players
        if wanted := offer.seats - len(players):
            return f"Waiting for {wanted} more player{'s' * (wanted > 1)}"
        if not players[self.lobby.seat].ready:
            return "Waiting for you to be ready"
        if slow := [player.name for player in players if not player.ready]:
            return f"Waiting for {', '.join(slow)}"
        return f"Starting in {max(ceil(self._countdown_s), 1)}"

    def _add_widgets(self, offer: Offer, own: Player) -> None:
        def send_choices(_: object) -> None:
            chosen = tuple(choice.value for choice in choices)
            self.lobby.choose(Player(name.text or own.name, chosen, ready.value))

        name = TextField("Name", "", send_choices, placeholder=own.name, limit=NAME_CHARS)
        choices = [
            Choice(
                option.label, [(it, at) for at, it in enumerate(option.values)], value, send_choices
            )
            for option, value in zip(offer.options, own.choices, strict=True)
        ]
        for choice in choices:
            choice.enabled = len(choice.options) > 1
        ready = self.focus = Toggle("Ready", own.ready, send_choices)
        self.widgets = [name, *choices, ready]
        if isinstance(self.lobby, HostLobby):
            self.widgets += [self._start_early, self._remove] if offer.seats > 2 else [self._remove]

    def _remove_unready(self) -> None:
        assert isinstance(self.lobby, HostLobby), "only a host has the button"
        self.lobby.remove_unready()

    def _begin(self) -> None:
        try:
            self.flight = self._options.flight(self.lobby)
        except ReplayError as error:
            self._fail(error)
        else:
            self.window.replace(SharedPlayScreen(self.app, self.flight))

    def _fail(self, error: ReplayError) -> None:
        self.failure = error
        self.window.replace(Dialog("No flight", _sentence(str(error))))


def _sentence(words: str) -> str:
    return f"{capitalised(words)}."
