"""Network play for any game of the toolkit: one more source of commands.

Players meet in a lobby, which becomes a match. Nothing runs in the background: the game's own loop
calls `poll` in the lobby, then `pace` and `step` in the match. See docs/network.md.
"""

from replay.net.addresses import PORT, Address, parse_address
from replay.net.limits import CODE_CHARS, NAME_CHARS
from replay.net.lobby import GuestLobby, HostLobby, Lobby
from replay.net.match import Ending, Match
from replay.net.messages import Mismatch, Offer, Option, Player, Start
from replay.net.prediction import Observer

__all__ = [
    "CODE_CHARS",
    "NAME_CHARS",
    "PORT",
    "Address",
    "Ending",
    "GuestLobby",
    "HostLobby",
    "Lobby",
    "Match",
    "Mismatch",
    "Observer",
    "Offer",
    "Option",
    "Player",
    "Start",
    "parse_address",
]
