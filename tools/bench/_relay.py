"""A loopback relay that adds delay, jitter and stalls to a connection."""

import random
import socket
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from replay.net import Address

_CHUNK_BYTES = 1 << 16


@dataclass(frozen=True)
class NetworkConditions:
    """Jitter is added to each direction. A stall stops both, and comes about once in its period."""

    round_trip_s: float = 0.150
    jitter_s: float = 0.020
    stall_s: float = 0.5
    stall_period_s: float = 4.0


class _Pipe:
    """One direction of one connection. Like TCP, it keeps the order."""

    def __init__(self, source: socket.socket, sink: socket.socket) -> None:
        self.source, self.sink = source, sink
        self._chunks: deque[tuple[float, bytes]] = deque()  # Empty bytes stand for the end.
        self._ended = False

    def take(self, due_s: float) -> None:
        if self._ended:
            return
        try:
            chunk = self.source.recv(_CHUNK_BYTES)
        except BlockingIOError:
            return
        except OSError:
            chunk = b""
        self._chunks.append((due_s, chunk))
        self._ended = not chunk

    def deliver(self, now_s: float) -> None:
        while self._chunks and self._chunks[0][0] <= now_s:
            _, chunk = self._chunks.popleft()
            try:
                sent = self.sink.send(chunk) if chunk else 0
                if not chunk:
                    self.sink.shutdown(socket.SHUT_WR)
            except BlockingIOError:
                sent = 0
            except OSError:
                continue
            if sent < len(chunk):
                self._chunks.appendleft((now_s, chunk[sent:]))
                return


class Relay:
    """Guests join at `address`. Time passes only in `turn`, so a run can beat real time."""

    def __init__(self, host_port: int, conditions: NetworkConditions, seed: int = 1) -> None:
        self._host, self._conditions = Address(port=host_port), conditions
        self._stall_rng, self._jitter_rng = random.Random(seed), random.Random(~seed)
        self._listener = socket.create_server(Address(port=0))
        self._listener.setblocking(False)
        self.address = Address(*self._listener.getsockname())
        self.stalls = 0
        self._pipes: list[_Pipe] = []
        self._now_s = 0.0
        self._stall_at_s = self._gap_s()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._listener.close()
        for pipe in self._pipes:
            pipe.source.close()

    def turn(self, elapsed_s: float) -> None:
        conditions = self._conditions
        self._now_s += elapsed_s
        with suppress(BlockingIOError):
            self._connect(self._listener.accept()[0])
        if self._now_s >= self._stall_at_s + conditions.stall_s:
            self.stalls += 1
            self._stall_at_s = self._now_s + self._gap_s()
        for pipe in self._pipes:
            jitter_s = self._jitter_rng.uniform(0, conditions.jitter_s)
            pipe.take(self._now_s + conditions.round_trip_s / 2 + jitter_s)
            if self._now_s < self._stall_at_s:
                pipe.deliver(self._now_s)

    def _connect(self, guest: socket.socket) -> None:
        host = socket.create_connection(self._host)
        for end in guest, host:
            end.setblocking(False)
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._pipes += _Pipe(guest, host), _Pipe(host, guest)

    def _gap_s(self) -> float:
        return self._conditions.stall_period_s * self._stall_rng.uniform(0.5, 1.25)
