"""The host's check of each new connection: game, version and join code."""

from collections.abc import Iterator
from hmac import compare_digest

from replay.game import Game
from replay.net import limits
from replay.net.addresses import Address, code_for, normalise_code
from replay.net.connections import Connection, RateLimit, Sockets
from replay.net.messages import PROTOCOL, Goodbye, Hello
from replay.net.versions import Version, notice_for_host, refusal_for_guest


class Handshake:
    def __init__(self, game: Game, address: Address, code: str) -> None:
        code = normalise_code(code)
        self.sockets = Sockets()
        self.address = self.sockets.listen(address)
        self.code = code_for(self.address.host, code)
        self.notice = ""
        self._game = game
        self._pending: list[Connection] = []  # This includes refused ones, until they close.
        self._refused: set[Connection] = set()
        self._tries: dict[str, RateLimit] = {}

    def poll(self, elapsed_s: float) -> Iterator[tuple[Connection, str]]:
        """Polls the sockets, and yields each connection that passes, with its player's name."""
        self.sockets.poll(elapsed_s)
        for tries in self._tries.values():
            tries.refill(elapsed_s)
        self._pending += self.sockets.accepted
        self.sockets.accepted.clear()
        for connection in self._pending[: -limits.MAX_PENDING_CONNECTIONS]:
            connection.abort()
        self._pending = [connection for connection in self._pending if not connection.gone]
        self._refused.intersection_update(self._pending)
        for connection in self._pending.copy():
            if connection in self._refused:
                connection.inbox.clear()
            elif connection.inbox and isinstance(hello := connection.inbox.popleft(), Hello):
                if refusal := self._refusal(connection, hello):
                    self._refuse(connection, refusal)
                else:
                    self._pending.remove(connection)
                    connection.admit(self._game.tick_rate)
                    yield connection, hello.name
            elif connection.fault or connection.age_s > limits.ANSWER_TIMEOUT_S:
                self._refuse(connection, f"this machine {connection.fault or 'never said hello'}")

    def reject(self, connection: Connection, why: str) -> None:
        """Refuses a connection that `poll` has yielded."""
        self._pending.append(connection)
        self._refuse(connection, why)

    def _refuse(self, connection: Connection, why: str) -> None:
        self._refused.add(connection)
        connection.close(Goodbye(why))

    def _refusal(self, connection: Connection, hello: Hello) -> str | None:
        game = self._game
        if hello.game != game.name:
            return f"it runs another game, {game.name}"
        if (hello.protocol, hello.ruleset) != (PROTOCOL, game.ruleset):
            host, guest = Version(PROTOCOL, game.ruleset), Version(hello.protocol, hello.ruleset)
            self.notice = notice_for_host(host, guest)
            return refusal_for_guest(host, guest)
        if not self.code:
            return None
        tries = self._tries_of(connection.ip)
        if tries.left < 1:
            return "too many wrong join codes; wait a minute"
        if compare_digest(hello.code.encode(), self.code.encode()):
            return None
        tries.left -= 1
        return "the join code is wrong" if hello.code else "it needs a join code"

    def _tries_of(self, ip: str) -> RateLimit:
        if ip not in self._tries:
            if len(self._tries) == limits.MAX_TRACKED_ADDRESSES:
                del self._tries[next(iter(self._tries))]
            self._tries[ip] = RateLimit(limits.MAX_WRONG_CODES, limits.WRONG_CODES_PER_S)
        return self._tries[ip]
