"""The pages that lead to a lobby: the choice, and a form each for hosting and joining."""

from pygame import FRect

from flight.game import Angels22
from flight.missions.mission import listed_missions
from flight.session.lobby_choices import offer_of
from flight.session.multiplayer import MatchOptions
from replay import ReplayError
from replay.limits import MAX_SEATS
from replay.net import CODE_CHARS, PORT, Address, GuestLobby, HostLobby, parse_address
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.screens.app import App
from viewer.screens.difficulty_choice import difficulty_choice
from viewer.screens.navigator import Backdrop
from viewer.screens.network.lobby import LobbyScreen
from viewer.screens.page import MenuItem, Page
from viewer.ui.widgets import Button, Choice, Label, TextField

_ALL_INTERFACES = "0.0.0.0"
_BIND_CHOICES = (("This machine only", Address().host), ("Other machines too", _ALL_INTERFACES))


class MultiplayerMenu(Page):
    overline = "Two to eight players"
    heading = "Fly together"

    def __init__(self, app: App, backdrop: Backdrop) -> None:
        super().__init__(app, backdrop)
        push = app.window.push
        self.widgets = [
            MenuItem("Host", lambda: push(HostForm(app, backdrop)), "Choose the mission"),
            MenuItem("Join", lambda: push(JoinForm(app, backdrop)), "The host sends the mission"),
            MenuItem("Back", self.back),
        ]


class HostForm(Page):
    overline, heading = "Fly together", "Host"

    def __init__(self, app: App, backdrop: Backdrop) -> None:
        super().__init__(app, backdrop)
        missions = sorted(listed_missions(), key=lambda it: (-len(it.outline.seats), it.campaign))
        self._mission = Choice("Mission", [(it.title, it) for it in missions], missions[0])
        self._seats = Choice("Seats", [(str(count), count) for count in range(2, MAX_SEATS + 1)], 2)
        self._bind_to = Choice("Open to", _BIND_CHOICES, Address().host)
        self._port = TextField("Port", str(PORT), limit=5, allow=str.isdecimal)
        self._code = TextField("Join code", placeholder="made up if needed", limit=CODE_CHARS)
        self.widgets = [
            *(self._mission, difficulty_choice(app), self._seats),
            *(self._bind_to, self._port, self._code),
            Button("Open the lobby", self._open),
        ]

    def paint_content(self, canvas: Canvas, frame: FRect) -> None:
        self.draw_below_column(canvas, frame, self._mission.value.briefing, 36)

    def _open(self) -> None:
        mission = self._mission.value.at(self.app.settings.difficulty)
        with self.app.error_dialog("The lobby cannot open"):
            address = Address(self._bind_to.value, int(self._port.text or PORT))
            if address.port >= 1 << 16:
                raise ReplayError("a port is a number up to 65535")
            offer = offer_of(mission, self._seats.value)
            lobby = HostLobby(Angels22(), offer, address, code=self._code.text)
            self.window.push(LobbyScreen(self.app, lobby, MatchOptions(mission), self.backdrop))


class JoinForm(Page):
    overline, heading = "Fly together", "Join"

    def __init__(self, app: App, backdrop: Backdrop) -> None:
        super().__init__(app, backdrop)
        self._address = TextField("Address", on_submit=self._join, placeholder=str(Address()))
        self._code = TextField("Join code", on_submit=self._join, limit=CODE_CHARS)
        advice = "The host's name or IP address. Its lobby shows the port and the code."
        self.widgets = [
            *(self._address, self._code, Button("Join", self._join)),
            Label(advice, theme.SMALL, lines=2),
        ]

    def _join(self, _: str = "") -> None:
        with self.app.error_dialog("Cannot join"):
            address = parse_address(self._address.text.strip() or self._address.placeholder)
            lobby = GuestLobby(Angels22(), address, code=self._code.text)
            self.window.push(LobbyScreen(self.app, lobby, MatchOptions(), self.backdrop))
