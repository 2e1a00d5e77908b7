"""Before a match: who is there, what each has chosen, and whether all are ready."""

from abc import ABC, abstractmethod
from ipaddress import ip_address
from itertools import count
from socket import gethostname
from typing import Self

from replay import limits as file_limits
from replay.errors import ReplayError
from replay.game import Game
from replay.net import limits
from replay.net.addresses import Address, normalise_code
from replay.net.connections import Connection, Sockets
from replay.net.guest import GuestMatch
from replay.net.handshake import Handshake
from replay.net.host import HostMatch
from replay.net.match import Match
from replay.net.messages import PROTOCOL, Goodbye, Hello, Offer, Player, PlayerList, Start
from replay.net.prediction import Observer, Prediction
from replay.net.versions import reworded
from replay.record.recorder import Recorder


class Lobby(ABC):
    """Use it as a context manager. `players` are in seat order, the host first."""

    def __init__(self, sockets: Sockets, address: Address) -> None:
        self.address = address
        self.offer: Offer | None = None
        self.players: list[Player] = []
        self.seat = 0
        self.start: Start | None = None  # On a guest, once the host has begun.
        self.notice = ""  # On a host, why it last refused a guest of another release.
        self._sockets = sockets
        self._begun = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def full(self) -> bool:
        return self.offer is not None and len(self.players) == self.offer.seats

    @property
    def ready(self) -> bool:
        """Whether there is someone to play with, and nobody to wait for."""
        return len(self.players) > 1 and all(player.ready for player in self.players)

    @abstractmethod
    def poll(self, elapsed_s: float) -> None:
        """Call it every frame. Raises ReplayError on a guest that is refused or disconnected."""

    @abstractmethod
    def choose(self, player: Player) -> None:
        """Changes this machine's player."""

    def begin(self, recorder: Recorder, game: Game, observer: Observer) -> Match:
        """The match takes over the connections and the recorder, which must be at tick 0.

        `game` is a second instance. It predicts ahead of the recorder's, and is the one to show.
        """
        match = self._match(Prediction(recorder, game, observer))
        self._begun = True
        return match

    def close(self) -> None:
        if not self._begun:
            self._sockets.close()

    @abstractmethod
    def _match(self, prediction: Prediction) -> Match: ...


class HostLobby(Lobby):
    """`code` is the join code for guests. It is generated if needed, and otherwise empty."""

    def __init__(
        self, game: Game, offer: Offer, address: Address, *, code: str = "", name: str = ""
    ) -> None:
        if not 2 <= offer.seats <= file_limits.MAX_SEATS:
            raise ReplayError(f"a match has from 2 to {file_limits.MAX_SEATS} seats")
        self._handshake = Handshake(game, address, code)
        super().__init__(self._handshake.sockets, self._handshake.address)
        self.code = self._handshake.code
        self.offer = self._offer = offer
        self._guests: list[Connection] = []  # For seats 1 and up.
        self._published: list[Player] = []
        self._seat_player(name)

    @property
    def private(self) -> bool:
        """Whether no other machine can reach it."""
        return ip_address(self.address.host).is_loopback

    @property
    def address_for_guests(self) -> Address:
        """A host that listens on every network goes by its machine's name."""
        everywhere = ip_address(self.address.host).is_unspecified
        return self.address._replace(host=gethostname()) if everywhere else self.address

    def poll(self, elapsed_s: float) -> None:
        accepted = list(self._handshake.poll(elapsed_s))
        self.notice = self._handshake.notice
        for connection in self._guests.copy():
            self._receive(connection)
        for connection, name in accepted:
            if self.full:
                self._handshake.reject(connection, "the game is full")
            else:
                self._guests.append(connection)
                self._seat_player(name)
                connection.send(self._offer)
        self._publish()

    def choose(self, player: Player) -> None:
        self._change(0, player)

    def remove_unready(self) -> None:
        """Frees the seat of each guest who is not ready."""
        for connection, player in list(zip(self._guests, self.players[1:], strict=True)):
            if not player.ready:
                self._unseat(connection, "it would not wait any longer for you to be ready")

    def _match(self, prediction: Prediction) -> Match:
        self._publish()
        header = prediction.recorder.recording.header
        for connection in self._guests:
            connection.send(Start(header.title, header.seed, header.setup))
        return HostMatch(self._handshake, self._guests, self.players, prediction)

    def _receive(self, connection: Connection) -> None:
        seat, fault = self._guests.index(connection) + 1, connection.fault
        while connection.inbox and not fault:
            player = connection.inbox.popleft()
            if isinstance(player, Player) and self._offer.allows(player.choices):
                self._change(seat, player)
            else:
                fault = "sent a message out of place"
        if fault:
            self._unseat(connection, f"this machine {fault}")

    def _unseat(self, connection: Connection, why: str) -> None:
        self._handshake.reject(connection, why)
        del self.players[self._guests.index(connection) + 1]
        self._guests.remove(connection)
        self._published = []

    def _seat_player(self, name: str) -> None:
        seat = len(self.players)
        self.players.append(Player("", self._offer.defaults[seat], False))
        self._change(seat, self.players[seat]._replace(name=name))

    def _change(self, seat: int, player: Player) -> None:
        """Stores the player, with a name that is made short, printable and unique."""
        taken = {other.name.casefold() for at, other in enumerate(self.players) if at != seat}
        if wanted := _clean_name(player.name):
            stem = wanted[: limits.NAME_CHARS - 2]
            names = (f"{stem} {n}" if n > 1 else wanted for n in count(1))
        else:
            names = (f"Player {n}" for n in count(seat + 1))
        name = next(name for name in names if name.casefold() not in taken)
        self.players[seat] = player._replace(name=name)

    def _publish(self) -> None:
        if self.players != self._published:
            self._published = self.players.copy()
            for seat, connection in enumerate(self._guests, 1):
                connection.send(PlayerList(seat, tuple(self.players)))


class GuestLobby(Lobby):
    """`players` is empty until the host lets it in. Once `start` is set, it is time to `begin`."""

    def __init__(self, game: Game, address: Address, *, code: str = "", name: str = "") -> None:
        hello = Hello(PROTOCOL, game.name, game.ruleset, normalise_code(code), _clean_name(name))
        super().__init__(Sockets(), address)
        self._host = self._sockets.connect(address, hello)
        self._host.admit(game.tick_rate)

    def poll(self, elapsed_s: float) -> None:
        host = self._host
        self._sockets.poll(elapsed_s)
        while host.inbox and self.start is None:
            match message := host.inbox.popleft():
                case Goodbye(why):
                    raise self._error(f"refused: {reworded(why)}")
                case Offer() if self.offer is None and _is_within_limits(message):
                    self.offer = message
                case PlayerList(seat, players) if self._is_valid(message):
                    self.seat, self.players = seat, list(players)
                case Start() if self.players:
                    self.start = message
                case _:
                    raise self._error("sent a message out of place")
        if self.start is None and host.fault:
            raise self._error(host.fault)
        timeout_s = limits.LOADING_TIMEOUT_S if host.connected else limits.ANSWER_TIMEOUT_S
        if not self.players and host.age_s > timeout_s:
            raise self._error("does not answer")

    def choose(self, player: Player) -> None:
        self._host.send(player._replace(name=_clean_name(player.name)))

    def _match(self, prediction: Prediction) -> Match:
        return GuestMatch(self._sockets, self._host, self.seat, self.players, prediction)

    def _is_valid(self, player_list: PlayerList) -> bool:
        offer = self.offer
        return (
            offer is not None
            and 0 < player_list.seat < len(player_list.players) <= offer.seats
            and all(
                it.name == _clean_name(it.name) and offer.allows(it.choices)
                for it in player_list.players
            )
        )

    def _error(self, fault: str) -> ReplayError:
        return ReplayError(f"the host at {self.address} {fault}")


def _clean_name(name: str) -> str:
    return "".join(filter(str.isprintable, name)).strip()[: limits.NAME_CHARS].strip()


def _is_within_limits(offer: Offer) -> bool:
    return offer.seats <= file_limits.MAX_SEATS and len(offer.options) <= limits.MAX_OPTIONS
