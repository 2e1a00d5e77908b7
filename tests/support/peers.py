"""Peers of a tiny game on real loopback sockets, in one process and on a simulated clock."""

import socket
from contextlib import ExitStack

from replay import Recorder, ReplayError
from replay.net import Address, GuestLobby, HostLobby, Offer, Option
from replay.net.codec import HEAD, KINDS, decode, encode
from replay.net.messages import PROTOCOL, Hello
from tests.support.games import Tally
from tools.bench._relay import Relay

TURN_S = 1 / 120
STAND_IN = 0x7000  # What the host presses for a seat whose player has left.
HELLO = Hello(PROTOCOL, Tally.name, Tally.ruleset, "", "Raw")


def presses(seat, tick):
    """Each seat's own, and never the same twice."""
    return (seat + 1) << 32 | (tick // (5 + seat)) << 8


class Peer:
    """It sits in its lobby until the match begins, and then plays."""

    def __init__(self, lobby, game_class, folder):
        self.lobby, self.match, self.refusal = lobby, None, None
        self.game, self._game_class, self._folder = game_class(), game_class, folder
        self.frozen = False
        self.pressed, self.shown, self.recorded = [], [], []

    def begin(self, setup=b"map", seed=2**64 - 1):
        lobby = self.lobby
        self.path = self._folder / f"{lobby.seat}.a22"
        options = {"setup": setup, "seed": seed, "seats": len(lobby.players)}
        self.match = lobby.begin(
            Recorder(self._game_class(), self.path, **options), self.game, self
        )

    def turn(self):
        if self.frozen or self.refusal:
            return
        if self.match:
            time = self.match.pace(TURN_S)
            while self.match.tick < time:
                self.match.step(self._command)
            return
        try:
            self.lobby.poll(TURN_S)
        except ReplayError as error:
            self.refusal = str(error)
        if start := self.lobby.start:
            self.begin(start.setup, start.seed)

    def close(self):
        self.lobby.close()
        if self.match:
            self.match.close(linger_s=0)

    def _command(self, seat):
        if seat != self.match.seat:
            return STAND_IN
        self.pressed.append(presses(seat, self.match.tick))
        return self.pressed[-1]

    def on_step(self, events):
        self.shown += events

    def on_rollback(self, tick):
        del self.shown[tick:]

    def on_record(self, events):
        self.recorded += events


class Raw:
    """A bare socket, for saying what no real peer would."""

    def __init__(self, connection):
        self.socket, self.heard, self.closed = connection, [], False
        self.socket.setblocking(False)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._unread = b""

    def send(self, *messages):
        self.socket.sendall(b"".join(it if type(it) is bytes else encode(it) for it in messages))

    def turn(self):
        try:
            data = self.socket.recv(1 << 16)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        self.closed, self._unread = not data, self._unread + data
        while len(self._unread) >= HEAD.size:
            code, length = HEAD.unpack_from(self._unread)
            if len(self._unread) < (end := HEAD.size + length):
                break
            self.heard.append(decode(KINDS[code], self._unread[HEAD.size : end]))
            self._unread = self._unread[end:]

    def of(self, kind):
        return [message for message in self.heard if isinstance(message, kind)]


class Table(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.peers, self._raws, self._relays, self._folder = [], [], [], folder

    def host(self, seats=2, game_class=Tally, **options):
        offer = Offer("Tally", "", (Option("Team", ("odd", "even")),), ((0,),) * seats)
        return self._add(HostLobby(game_class(), offer, Address(port=0), **options), game_class)

    def join(self, game_class=Tally, line=None, address=None, **options):
        """Returns once the host has let it in or refused it, unless it is sent elsewhere."""
        target = address or self.peers[0].lobby.address
        if line:
            self._relays.append(self.enter_context(Relay(target.port, line, len(self.peers))))
            target = self._relays[-1].address
        guest = self._add(GuestLobby(game_class(), target, **options), game_class)
        if not address:
            self.until(lambda: guest.lobby.players or guest.refusal)
        return guest

    def raw(self, connection=None):
        connection = connection or socket.create_connection(self.peers[0].lobby.address)
        self._raws.append(Raw(self.enter_context(connection)))
        return self._raws[-1]

    def run(self, seconds):
        for _ in range(round(seconds / TURN_S)):
            for each in (*self.peers, *self._raws):
                each.turn()
            for relay in self._relays:
                relay.turn(TURN_S)

    def until(self, condition, most_s=30):
        for _ in range(round(most_s / TURN_S)):
            if condition():
                return
            self.run(TURN_S)
        raise AssertionError(f"it did not happen in {most_s} s")

    def _add(self, lobby, game_class):
        self.peers.append(peer := Peer(lobby, game_class, self._folder))
        self.callback(peer.close)
        return peer
