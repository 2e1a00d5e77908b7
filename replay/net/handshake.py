"""The host's door: who is let in, and what the others are told."""

from collections.abc import Iterator
from hmac import compare_digest

from replay.game import Game
from replay.net import limits
from replay.net.addresses import Address, code_for, plain_code
from replay.net.connections import Connection, RateLimit, Sockets
from replay.net.messages import PROTOCOL, Goodbye, Hello


class Handshake:
    def __init__(self, game: Game, address: Address, code: str) -> None:
        code = plain_code(code)
        self.wire = Sockets()
        self.address = self.wire.listen(address)
        self.code = code_for(self.address.host, code)
        self._game = game
        self._callers: list[Connection] = []  # Those refused too, until they have gone.
        self._refused: set[Connection] = set()
        self._tries: dict[str, RateLimit] = {}

    def poll(self, elapsed_s: float) -> Iterator[tuple[Connection, str]]:
        """Polls every link, and yields each caller that may come in, with its name."""
        self.wire.poll(elapsed_s)
        for tries in self._tries.values():
            tries.refill(elapsed_s)
        self._callers += self.wire.callers
        self.wire.callers.clear()
        for link in self._callers[: -limits.CALLERS]:
            link.abort()
        self._callers = [link for link in self._callers if not link.gone]
        self._refused.intersection_update(self._callers)
        for link in self._callers.copy():
            if link in self._refused:
                link.inbox.clear()
            elif link.inbox and isinstance(hello := link.inbox.popleft(), Hello):
                if objection := self._objection(link, hello):
                    self._refuse(link, objection)
                else:
                    self._callers.remove(link)
                    link.admit(self._game.tick_rate)
                    yield link, hello.name
            elif link.fault or link.age_s > limits.ANSWER_S:
                self._refuse(link, f"this machine {link.fault or 'never said hello'}")

    def turn_away(self, link: Connection, why: str) -> None:
        """Refuses a caller that `poll` has yielded."""
        self._callers.append(link)
        self._refuse(link, why)

    def _refuse(self, link: Connection, why: str) -> None:
        self._refused.add(link)
        link.hang_up(Goodbye(why))

    def _objection(self, link: Connection, hello: Hello) -> str | None:
        game = self._game
        if hello.game != game.name:
            return f"it runs another game, {game.name}"
        if (hello.protocol, hello.ruleset) != (PROTOCOL, game.ruleset):
            return (
                f"it runs another version (protocol {PROTOCOL} and ruleset {game.ruleset}, "
                f"against {hello.protocol} and {hello.ruleset} here)"
            )
        if not self.code:
            return None
        tries = self._tries_of(link.ip)
        if tries.left < 1:
            return "too many wrong join codes; wait a minute"
        if compare_digest(hello.code.encode(), self.code.encode()):
            return None
        tries.left -= 1
        return "the join code is wrong" if hello.code else "it needs a join code"

    def _tries_of(self, ip: str) -> RateLimit:
        if ip not in self._tries:
            if len(self._tries) == limits.ADDRESSES_REMEMBERED:
                del self._tries[next(iter(self._tries))]
            self._tries[ip] = RateLimit(limits.WRONG_CODES, limits.WRONG_CODES_PER_S)
        return self._tries[ip]
