"""Connections, on asyncio's TCP, which turns Nagle's delay off. The game's loop turns asyncio's."""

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

Vocabulary = Mapping[type[m.Message], int]  # What a peer may send, and in how many bytes at most.

FROM_GUEST: Vocabulary = dict.fromkeys(
    (m.Hello, m.Heartbeat, m.Player, m.Command, m.Digests), limits.GUEST_MESSAGE_BYTES
)
FROM_HOST: Vocabulary = {
    **dict.fromkeys(
        (m.Heartbeat, m.Offer, m.Roster, m.Progress, m.Left, m.Mismatch, m.Finish),
        limits.HOST_MESSAGE_BYTES,
    ),
    m.Goodbye: limits.REASON_BYTES,
    m.Start: file_limits.SETUP_BYTES + limits.HOST_MESSAGE_BYTES,
}

_LINGER_POLL_S = 0.002
_MIN_TICK_RATE = 60  # A slow game's lobby is no slower.


class RateLimit:
    """A token bucket."""

    def __init__(self, burst: float, per_s: float) -> None:
        self.left, self._burst, self._per_s = burst, burst, per_s

    def refill(self, elapsed_s: float) -> None:
        self.left = min(self.left + elapsed_s * self._per_s, self._burst)


class Connection(asyncio.Protocol):
    """One peer. `fault` says what went wrong with it; what it said before is still in `inbox`."""

    def __init__(self, vocabulary: Vocabulary, first_words: m.Message | None = None) -> None:
        self.inbox: deque[m.Message] = deque()
        self.fault: str | None = None
        self.gone = False
        self.ip = ""
        self.age_s = 0.0
        self.bytes_in = self.bytes_out = 0
        self._vocabulary, self._first_words = vocabulary, first_words
        self._transport: asyncio.Transport | None = None
        self._unread = bytearray()
        self._allowance = RateLimit(limits.CALLER_MESSAGES, 0)
        self._heard_s = self._spoke_s = 0.0
        self._largest_sent = 0
        self._hung_up_s: float | None = None

    @property
    def connected(self) -> bool:
        return self._transport is not None and not self.gone

    def admit(self, tick_rate: int) -> None:
        """Until now it could send only a few messages, so that strangers cost next to nothing."""
        per_s = limits.MESSAGES_PER_TICK * max(tick_rate, _MIN_TICK_RATE)
        self._allowance = RateLimit(per_s * limits.MESSAGE_BURST_S, per_s)

    def send(self, message: m.Message) -> None:
        transport = self._transport
        if transport is None or transport.is_closing() or self._hung_up_s is not None:
            return
        data = encode(message)
        transport.write(data)
        self.bytes_out += len(data)
        self._spoke_s, self._largest_sent = self.age_s, max(self._largest_sent, len(data))
        if transport.get_write_buffer_size() > self._largest_sent + limits.UNSENT_BYTES:
            self._fail("stopped reading")

    def hang_up(self, last_words: m.Message | None = None) -> None:
        """Closing with input unread would reset the connection, and lose what is on its way."""
        if last_words is not None:
            self.send(last_words)
        if self._hung_up_s is None:
            self._hung_up_s = self.age_s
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

    def pass_time(self, elapsed_s: float) -> None:
        self.age_s += elapsed_s
        self._allowance.refill(elapsed_s)
        if self._hung_up_s is not None and self.age_s - self._hung_up_s > limits.LINGER_S:
            self.abort()
        elif self.age_s - self._heard_s > limits.LOADING_S:
            self._fail("went silent")
        elif self.age_s - self._spoke_s > limits.HEARTBEAT_S:
            self.send(m.Heartbeat())

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.ip = (transport.get_extra_info("peername") or ("",))[0]
        if self.gone:
            self._transport.abort()
        elif self._first_words is not None:
            self.send(self._first_words)

    def connection_lost(self, error: Exception | None) -> None:
        self.gone = True
        self._fail("left")

    def data_received(self, data: bytes) -> None:
        if self.fault:
            return
        self.bytes_in += len(data)
        self._heard_s = self.age_s
        self._unread += data
        try:
            while (message := self._next_message()) is not None:
                self._allowance.left -= 1
                if self._allowance.left < 0:
                    raise PeerError("sent too many messages")
                if not isinstance(message, m.Heartbeat):
                    self.inbox.append(message)
        except PeerError as error:
            self._fail(str(error))

    def _next_message(self) -> m.Message | None:
        """Kind and length are judged before any of the body is waited for."""
        if len(self._unread) < HEAD.size:
            return None
        code, length = HEAD.unpack_from(self._unread)
        if code >= len(KINDS) or KINDS[code] not in self._vocabulary:
            raise PeerError("sent a malformed message")
        if length > self._vocabulary[KINDS[code]]:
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
    """All of one machine's links. Nothing happens on them but in `poll`, which never blocks."""

    def __init__(self) -> None:
        self.callers: deque[Connection] = deque()  # Accepted, and not yet looked at.
        self._loop = asyncio.SelectorEventLoop()
        self._links: list[Connection] = []
        self._server: asyncio.Server | None = None
        self._dialling: asyncio.Task[None] | None = None

    def listen(self, address: Address) -> Address:
        """Returns the address that was really bound."""
        try:
            places = socket.getaddrinfo(*address, type=socket.SOCK_STREAM)
            family, *_, place = min(places, key=lambda it: it[0] != socket.AF_INET)
            listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
            try:
                if os.name == "posix":  # Or the port is barred for a minute after each match.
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

    def dial(self, address: Address, hello: m.Hello) -> Connection:
        link = Connection(FROM_HOST, hello)
        self._links.append(link)

        async def connect() -> None:
            try:
                await self._loop.create_connection(lambda: link, *address)
            except (OSError, UnicodeError) as error:
                link.fault, link.gone = f"cannot be reached: {socket_reason(error)}", True

        self._dialling = self._loop.create_task(connect())
        return link

    def poll(self, elapsed_s: float) -> None:
        if self._loop.is_closed():
            return
        self._turn()
        self._links = [link for link in self._links if not link.gone]
        for link in self._links:
            link.pass_time(min(elapsed_s, limits.LONGEST_TURN_S))

    def close(self, linger_s: float = 0.0) -> None:
        """Hangs up on everyone, and waits at most so long for them to do the same."""
        if self._loop.is_closed():
            return
        if self._server:
            self._server.close()
        if self._dialling:
            self._dialling.cancel()
        for link in self._links:
            link.hang_up()
        deadline = time.monotonic() + linger_s
        while any(link.connected for link in self._links) and time.monotonic() < deadline:
            self._turn()
            time.sleep(_LINGER_POLL_S)
        for _ in range(4):  # A call that is half accepted takes a few turns to unwind.
            for link in self._links:
                link.abort()
            self._turn()
        self._loop.close()

    def _turn(self) -> None:
        self._loop.stop()  # Asked beforehand, this makes it poll once and return.
        self._loop.run_forever()

    def _accept(self) -> Connection:
        link = Connection(FROM_GUEST)
        self._links.append(link)
        self.callers.append(link)
        return link
