"""TCP connections on asyncio, which sets TCP_NODELAY. The game's loop polls them."""

import asyncio
import os
import socket
import time
from collections import deque
from collections.abc import Mapping
from typing import cast

from replay import limits as file_limits
from replay.errors import ReplayError
from replay.net import limits
from replay.net import messages as m
from replay.net.addresses import Address
from replay.net.codec import HEAD, KINDS, PeerError, decode, encode
from replay.net.socket_errors import socket_reason

MessageSizes = Mapping[type[m.Message], int]  # The allowed messages, and their largest sizes.

FROM_GUEST: MessageSizes = dict.fromkeys(
    (m.Hello, m.Heartbeat, m.Player, m.Command, m.Digests), limits.MAX_GUEST_MESSAGE_BYTES
)
FROM_HOST: MessageSizes = {
    **dict.fromkeys(
        (m.Heartbeat, m.Offer, m.PlayerList, m.TickUpdate, m.Left, m.Mismatch, m.MatchEnd),
        limits.MAX_HOST_MESSAGE_BYTES,
    ),
    m.Goodbye: limits.MAX_REASON_BYTES,
    m.Start: file_limits.MAX_SETUP_BYTES + limits.MAX_HOST_MESSAGE_BYTES,
}

_LINGER_POLL_S = 0.002
_MIN_TICK_RATE = 60  # A game with a low tick rate still needs a responsive lobby.


class RateLimit:
    """A token bucket."""

    def __init__(self, burst: float, per_s: float) -> None:
        self.left, self._burst, self._per_s = burst, burst, per_s

    def refill(self, elapsed_s: float) -> None:
        self.left = min(self.left + elapsed_s * self._per_s, self._burst)


class Connection(asyncio.Protocol):
    """One peer. `fault` says what went wrong; earlier messages stay in `inbox`."""

    def __init__(self, max_sizes: MessageSizes, first_message: m.Message | None = None) -> None:
        self.inbox: deque[m.Message] = deque()
        self.fault: str | None = None
        self.gone = False
        self.ip = ""
        self.age_s = 0.0
        self.bytes_in = self.bytes_out = 0
        self._max_sizes, self._first_message = max_sizes, first_message
        self._transport: asyncio.Transport | None = None
        self._unread = bytearray()
        self._rate_limit = RateLimit(limits.MAX_HANDSHAKE_MESSAGES, 0)
        self._received_at_s = self._sent_at_s = 0.0
        self._largest_sent = 0
        self._closed_at_s: float | None = None

    @property
    def connected(self) -> bool:
        return self._transport is not None and not self.gone

    def admit(self, tick_rate: int) -> None:
        """Raises the rate limit, which starts low so that an unknown peer costs little."""
        per_s = limits.MAX_MESSAGES_PER_TICK * max(tick_rate, _MIN_TICK_RATE)
        self._rate_limit = RateLimit(per_s * limits.MESSAGE_BURST_S, per_s)

    def send(self, message: m.Message) -> None:
        transport = self._transport
        if transport is None or transport.is_closing() or self._closed_at_s is not None:
            return
        data = encode(message)
        transport.write(data)
        self.bytes_out += len(data)
        self._sent_at_s, self._largest_sent = self.age_s, max(self._largest_sent, len(data))
        if transport.get_write_buffer_size() > self._largest_sent + limits.MAX_UNSENT_BYTES:
            self._fail("stopped reading")

    def close(self, last_message: m.Message | None = None) -> None:
        """Closes only the sending side, since a full close could discard data in transit."""
        if last_message is not None:
            self.send(last_message)
        if self._closed_at_s is None:
            self._closed_at_s = self.age_s
            try:
                if self._transport:
                    self._transport.write_eof()
            except OSError:
                self.abort()

    def abort(self) -> None:
        if self._transport and not self.gone:
            self._transport.abort()
        self.gone = True
        self._fail("left")

    def update(self, elapsed_s: float) -> None:
        self.age_s += elapsed_s
        self._rate_limit.refill(elapsed_s)
        if self._closed_at_s is not None and self.age_s - self._closed_at_s > limits.LINGER_S:
            self.abort()
        elif self.age_s - self._received_at_s > limits.LOADING_TIMEOUT_S:
            self._fail("went silent")
        elif self.age_s - self._sent_at_s > limits.HEARTBEAT_S:
            self.send(m.Heartbeat())

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.ip = (transport.get_extra_info("peername") or ("",))[0]
        if self.gone:
            self._transport.abort()
        elif self._first_message is not None:
            self.send(self._first_message)

    def connection_lost(self, error: Exception | None) -> None:
        self.gone = True
        self._fail("left")

    def data_received(self, data: bytes) -> None:
        if self.fault:
            return
        self.bytes_in += len(data)
        self._received_at_s = self.age_s
        self._unread += data
        try:
            while (message := self._next_message()) is not None:
                self._rate_limit.left -= 1
                if self._rate_limit.left < 0:
                    raise PeerError("sent too many messages")
                if not isinstance(message, m.Heartbeat):
                    self.inbox.append(message)
        except PeerError as error:
            self._fail(str(error))

    def _next_message(self) -> m.Message | None:
        """Checks the kind and the length before it waits for the body."""
        if len(self._unread) < HEAD.size:
            return None
        code, length = HEAD.unpack_from(self._unread)
        if code >= len(KINDS) or KINDS[code] not in self._max_sizes:
            raise PeerError("sent a malformed message")
        if length > self._max_sizes[KINDS[code]]:
            raise PeerError("sent an oversized message")
        end = HEAD.size + length
        if len(self._unread) < end:
            return None
        body = bytes(self._unread[HEAD.size : end])
        del self._unread[:end]
        return decode(KINDS[code], body)

    def _fail(self, fault: str) -> None:
        self.fault = self.fault or fault


class Sockets:
    """All of one machine's connections. They do I/O only in `poll`, which never blocks."""

    def __init__(self) -> None:
        self.accepted: deque[Connection] = deque()  # The handshake takes them from here.
        self._loop = asyncio.SelectorEventLoop()
        self._connections: list[Connection] = []
        self._server: asyncio.Server | None = None
        self._connecting: asyncio.Task[None] | None = None

    def listen(self, address: Address) -> Address:
        """Returns the address that was really bound."""
        try:
            places = socket.getaddrinfo(*address, type=socket.SOCK_STREAM)
            family, *_, place = min(places, key=lambda it: it[0] != socket.AF_INET)
            listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
            try:
                # Without this, the port stays busy for a minute after a match.
                if os.name == "posix":
                    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                listener.bind(place)
                serving = self._loop.create_server(self._accept, sock=listener)
                self._server = self._loop.run_until_complete(serving)
            except OSError:
                listener.close()
                raise
        except (OSError, UnicodeError) as error:
            self.close()
            raise ReplayError(f"cannot listen on {address}: {socket_reason(error)}") from None
        return Address(*listener.getsockname()[:2])

    def connect(self, address: Address, hello: m.Hello) -> Connection:
        connection = Connection(FROM_HOST, hello)
        self._connections.append(connection)

        async def open_connection() -> None:
            try:
                await self._loop.create_connection(lambda: connection, *address)
            except (OSError, UnicodeError) as error:
                connection.fault = f"cannot be reached: {socket_reason(error)}"
                connection.gone = True

        self._connecting = self._loop.create_task(open_connection())
        return connection

    def poll(self, elapsed_s: float) -> None:
        if self._loop.is_closed():
            return
        self._update()
        self._connections = [connection for connection in self._connections if not connection.gone]
        for connection in self._connections:
            connection.update(min(elapsed_s, limits.MAX_FRAME_S))

    def close(self, linger_s: float = 0.0) -> None:
        """Closes every connection, and waits up to `linger_s` for the peers to close theirs."""
        if self._loop.is_closed():
            return
        if self._server:
            self._server.close()
        if self._connecting:
            self._connecting.cancel()
        for connection in self._connections:
            connection.close()
        deadline = time.monotonic() + linger_s
        while any(it.connected for it in self._connections) and time.monotonic() < deadline:
            self._update()
            time.sleep(_LINGER_POLL_S)
        for _ in range(4):  # A half-accepted connection takes a few polls to close.
            for connection in self._connections:
                connection.abort()
            self._update()
        self._loop.close()

    def _update(self) -> None:
        self._loop.stop()  # Stopping first makes `run_forever` poll once and return.
        self._loop.run_forever()

    def _accept(self) -> Connection:
        connection = Connection(FROM_GUEST)
        self._connections.append(connection)
        self.accepted.append(connection)
        return connection
