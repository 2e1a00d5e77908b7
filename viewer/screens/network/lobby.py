"""The lobby: one's own choices on the left, and everyone's on the right."""

import socket
from ipaddress import ip_address

from pygame import FRect

from flight.crew import JET, SIDE
from flight.together import Arrangements, SharedFlight
from replay import ReplayError
from replay.net import HostLobby, Lobby, Offer, Player
from replay.net.limits import NAME_CHARS
from sim.units import NEUTRAL, SIDES
from viewer.draw import theme
from viewer.draw.canvas import Canvas
from viewer.draw.hud.board import draw_emblem
from viewer.draw.hud.status import draw_status
from viewer.draw.palette import SIDE_COLOURS
from viewer.screens.app import NAME, App
from viewer.screens.backdrop import Backdrop, Reel
from viewer.screens.network.flying import SharedPlayScreen, Uncoverable
from viewer.screens.page import FOOT, HEAD, Page, draw_fitted
from viewer.widgets import Button, Choice, Dialog, TextField, Toggle, column
from viewer.widgets.form import draw_panel

_WIDTH = 680
_ROW = 58


class LobbyScreen(Uncoverable, Page):
    """Owns the lobby. The flight begins by itself once every seat is taken and ready.

    Afterwards `flight` is the one that began, or `failure` says why none did.
    """

    kicker = "Lobby"
    heading = "Calling…"
    hints = ("Enter", "Select"), ("Esc", "Leave")

    def __init__(
        self, app: App, lobby: Lobby, plans: Arrangements, backdrop: Backdrop | None = None
    ) -> None:
        super().__init__(app, backdrop or Reel(app))
        self.lobby, self._plans = lobby, plans
        self.flight: SharedFlight | None = None
        self.failure: ReplayError | None = None
        self._shown: list[Player] = []
        self._start = Button("Start with those here", self._begin)

    def leave(self) -> None:
        super().leave()
        self.window.set_title(NAME)
        self.lobby.close()

    def update(self, elapsed_s: float) -> None:
        super().update(elapsed_s)
        lobby = self.lobby
        try:
            lobby.poll(elapsed_s)
        except ReplayError as error:
            self._fail(error)
            return
        if lobby.offer and lobby.players != self._shown:
            self._show(lobby.offer)
        if isinstance(lobby, HostLobby):
            self._start.enabled = lobby.ready
        if lobby.start or (isinstance(lobby, HostLobby) and lobby.ready and lobby.full):
            self._begin()

    def layout(self, canvas: Canvas) -> None:
        frame = self.frame(canvas)
        column(self.widgets, frame.left, frame.top + HEAD + 10, _WIDTH)

    def paint_content(self, canvas: Canvas, frame: FRect) -> None:
        offer = self.lobby.offer
        if offer is None or not self.widgets:
            return
        top = self.widgets[-1].rect.bottom + 32
        draw_fitted(
            canvas, offer.description, FRect(frame.left, top, _WIDTH, frame.bottom - FOOT - top)
        )
        panel = FRect(frame.right - 660, frame.top + HEAD + 10, 660, 150 + _ROW * offer.seats)
        draw_panel(canvas, panel)
        inner = panel.inflate(-72, 0)
        for index, (caption, words) in enumerate(self._directions()):
            x, room = (inner.left, 370) if index == 0 else (inner.left + 390, inner.width - 390)
            canvas.text(caption, (x, panel.top + 42), theme.LABEL)
            canvas.text(
                canvas.shortened(words, theme.NUMBER, room), (x, panel.top + 80), theme.NUMBER
            )
        canvas.box((inner.left, panel.top + 120, inner.width, 1), theme.RULE)
        for seat in range(offer.seats):
            line = FRect(inner.left, panel.top + 132 + _ROW * seat, inner.width, _ROW)
            self._paint_seat(canvas, line, offer, seat)

    def _paint_seat(self, canvas: Canvas, line: FRect, offer: Offer, seat: int) -> None:
        y = line.centery
        if seat >= len(self._shown):
            canvas.text("Open seat", (line.left + 34, y), theme.CONTROL.coloured(theme.DIM))
            return
        player = self._shown[seat]
        chosen = dict(enumerate(offer.titles(player.choices)))
        side_name = chosen.get(SIDE, "").lower()
        side = SIDES.index(side_name) if side_name in SIDES else NEUTRAL
        draw_emblem(canvas, (line.left + 10, y), side, 8, SIDE_COLOURS[side])
        style = theme.CONTROL.coloured(theme.ACCENT if seat == self.lobby.seat else theme.WHITE)
        canvas.text(canvas.shortened(player.name, style, 230), (line.left + 34, y), style)
        jet = canvas.shortened(chosen.get(JET, ""), theme.SMALL, 200)
        canvas.text(jet, (line.left + 280, y), theme.SMALL)
        if player.ready:
            draw_status(canvas, (line.right - 74, y), "done")
            canvas.text("Ready", (line.right, y), theme.SMALL.coloured(theme.GOOD), "right")

    def _directions(self) -> list[tuple[str, str]]:
        """What to tell a friend."""
        lobby, address = self.lobby, self.lobby.address
        if not isinstance(lobby, HostLobby):
            return [("Host", str(address))]
        ip = ip_address(address.host)
        if ip.is_unspecified:
            address = address._replace(host=socket.gethostname())
        where = "This machine only" if ip.is_loopback else "Address"
        return [(where, str(address)), *([("Join code", lobby.code)] if lobby.code else [])]

    def _show(self, offer: Offer) -> None:
        self._shown = self.lobby.players.copy()
        if not self.widgets:
            self._offer_choices(offer, self._shown[self.lobby.seat])
        self.heading = offer.title
        self.window.set_title(f"{NAME} – Lobby ({len(self._shown)} of {offer.seats})")
        self.window.redraw()

    def _offer_choices(self, offer: Offer, own: Player) -> None:
        def tell(_: object) -> None:
            chosen = tuple(choice.value for choice in choices)
            self.lobby.choose(Player(name.text, chosen, ready.value))

        name = TextField("Name", own.name, tell, limit=NAME_CHARS)
        choices = [
            Choice(option.label, [(it, at) for at, it in enumerate(option.values)], value, tell)
            for option, value in zip(offer.options, own.choices, strict=True)
        ]
        for choice in choices:
            choice.enabled = len(choice.options) > 1
        ready = self.focus = Toggle("Ready", own.ready, tell)
        early = [self._start] if isinstance(self.lobby, HostLobby) and offer.seats > 2 else []
        self.widgets = [name, *choices, ready, *early]

    def _begin(self) -> None:
        try:
            self.flight = self._plans.flight(self.lobby)
        except ReplayError as error:
            self._fail(error)
        else:
            self.window.replace(SharedPlayScreen(self.app, self.flight))

    def _fail(self, error: ReplayError) -> None:
        self.failure, words = error, str(error)
        self.window.replace(Dialog("No flight", f"{words[:1].upper()}{words[1:]}."))
