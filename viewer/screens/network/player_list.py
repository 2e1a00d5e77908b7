"""The lobby's panel: where the host is, and a line for each seat with its jet."""

from pygame import FRect

from flight.session.lobby_choices import pick_of
from replay.net import HostLobby, Lobby, Offer
from viewer.flat.palette import SIDE_COLOURS
from viewer.flat.sprites.painter import ThingPainter
from viewer.gfx import theme
from viewer.gfx.canvas import Canvas
from viewer.hud.context import draw_emblem
from viewer.hud.status import draw_status
from viewer.ui.widgets.form import draw_panel

_PADDING = 36
_HEAD, _FOOT = 124, 76
_MAX_SEAT_HEIGHT = 132
_PORTRAIT_WIDTH = 250
_CODE_WIDTH = 220
_NAME = theme.HEADING.sized(30)


def draw_player_list(
    canvas: Canvas, room: FRect, things: ThingPainter, lobby: Lobby, offer: Offer, status: str
) -> None:
    """The panel starts at the top of `room`, and is only as tall as its seats need."""
    height = min((room.height - _HEAD - _FOOT) / offer.seats, _MAX_SEAT_HEIGHT)
    panel = FRect(room.topleft, (room.width, _HEAD + height * offer.seats + _FOOT))
    draw_panel(canvas, panel)
    inner = panel.inflate(-2 * _PADDING, 0)
    _draw_address(canvas, inner, lobby)
    for seat in range(offer.seats):
        line = FRect(inner.left, inner.top + _HEAD + height * seat, inner.width, height)
        canvas.box((*line.topleft, line.width, 1), theme.RULE)
        if seat < len(lobby.players):
            _draw_player(canvas, line, things, lobby, offer, seat)
        else:
            canvas.text("Open seat", (line.left + 32, line.centery), _NAME.coloured(theme.DIM))
    canvas.box((inner.left, inner.bottom - _FOOT, inner.width, 1), theme.RULE)
    style = theme.CONTROL.coloured(theme.ACCENT if lobby.full and lobby.ready else theme.MUTED)
    canvas.text(
        status, (inner.centerx, inner.bottom - _FOOT / 2), style, "centre", max_width=inner.width
    )


def _draw_address(canvas: Canvas, box: FRect, lobby: Lobby) -> None:
    """The address and the join code that a guest needs."""

    def draw(caption: str, words: str, left: float, width: float) -> None:
        canvas.text(caption, (left, box.top + 44), theme.LABEL)
        style = theme.NUMBER.sized(30 if canvas.text_width(words, _NAME) < width else 20)
        canvas.text(words, (left, box.top + 82), style, max_width=width)

    if not isinstance(lobby, HostLobby):
        draw("Host", str(lobby.address), box.left, box.width)
        return
    caption = "This machine only" if lobby.private else "Address"
    draw(caption, str(lobby.address_for_guests), box.left, box.width - _CODE_WIDTH - 20)
    if lobby.code:
        draw("Join code", lobby.code, box.right - _CODE_WIDTH, _CODE_WIDTH)


def _draw_player(
    canvas: Canvas, line: FRect, things: ThingPainter, lobby: Lobby, offer: Offer, seat: int
) -> None:
    player, y = lobby.players[seat], line.centery
    side, jet_title, jet = pick_of(offer, player)
    slot = FRect(0, 0, _PORTRAIT_WIDTH, line.height - 28)
    slot.midright = line.right - 110, y
    left, width = line.left + 32, slot.left - line.left - 44
    draw_emblem(canvas, (line.left + 9, y - 14), side, 8, SIDE_COLOURS[side])
    style = _NAME.coloured(theme.ACCENT if seat == lobby.seat else theme.WHITE)
    canvas.text(player.name, (left, y - 14), style, max_width=width)
    canvas.text(jet_title, (left, y + 19), theme.SMALL, max_width=width)
    if jet:
        canvas.picture(things.portrait(jet, side, canvas.pixels(slot).size), slot.center)
    if player.ready:
        draw_status(canvas, (line.right - 74, y), "done")
        canvas.text("Ready", (line.right, y), theme.SMALL.coloured(theme.GOOD), "right")
