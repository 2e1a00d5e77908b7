import socket
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from replay import verify
from replay.net import Address, Ending, Offer, Player, Start, limits
from replay.net import messages as m
from replay.net.codec import HEAD, KINDS, PeerError, decode, encode
from tests.support.games import Tally
from tests.support.peers import HELLO


def framed(kind, body, length=None):
    return HEAD.pack(KINDS.index(kind), len(body) if length is None else length) + body


FROM_A_GUEST = {
    "junk": (b"GET / HTTP/1.1\r\n\r\n", "malformed"),
    "cut short": (framed(m.Command, b"\x01"), "malformed"),
    "left over": (framed(m.Command, b"\x01\x01\x01"), "malformed"),
    "too wide": (framed(m.Command, b"\x01" + b"\xff" * 9 + b"\x7f"), "malformed"),
    "not text": (framed(m.Player, b"\x01\xff\x00\x00"), "malformed"),
    "oversized": (framed(m.Command, b"", 2**31), "oversized"),
    "another seat's": (m.TickUpdate(1, 1, 1, (m.Change(0, 5, 1),)), "malformed"),
    "a tick skipped": (m.Command(7, 1), "out of place"),
    "far ahead": (b"".join(encode(m.Command(n, n)) for n in range(1, 500)), "out of place"),
    "early digests": (m.Digests(6000, (b"",) * 4), "out of place"),
    "hello again": (HELLO, "out of place"),
    "a flood": (encode(m.Heartbeat()) * 5000, "too many"),
}


@pytest.mark.parametrize(("message", "words"), FROM_A_GUEST.values(), ids=FROM_A_GUEST)
def test_a_guest_that_breaks_the_protocol_is_dropped_and_the_rest_play_on(table, message, words):
    host, honest, bad = table.host(seats=3), table.join(), table.raw()
    bad.send(HELLO)
    table.until(lambda: host.lobby.full)
    host.begin()
    bad.send(m.Command(0, 0))
    table.run(0.2)
    bad.send(message)
    table.run(1)
    assert words in host.match.notices[0]
    assert words in bad.of(m.Goodbye)[0].reason and bad.closed
    assert honest.match.absent == {2}
    assert honest.match.recorder.tick > 60


def test_a_guest_that_never_starts_or_withholds_its_digests_is_dropped(table):
    host, idle, secretive = table.host(seats=3), table.raw(), table.raw()
    idle.send(HELLO)
    table.until(lambda: idle.heard)
    secretive.send(HELLO)
    table.until(lambda: host.lobby.full)
    host.begin()
    given = 0
    for _ in range(2 * round(limits.LOADING_TIMEOUT_S + limits.MAX_BEHIND_S + 3)):
        while given <= host.match.tick + 30 and not secretive.closed:
            secretive.send(m.Command(given, 0))
            given += 1
        for raw in idle, secretive:
            with suppress(OSError):
                raw.send(m.Heartbeat())
        table.run(0.5)
    assert idle.of(m.Goodbye) == [("this machine took too long to start",)]
    assert secretive.of(m.Goodbye) == [("this machine fell too far behind",)]


def test_a_choice_that_is_not_on_offer_loses_the_seat(table):
    host, bad = table.host(), table.raw()
    bad.send(HELLO, Player("Raw", (2,), True))
    table.until(lambda: bad.closed)
    assert len(host.lobby.players) == 1


def test_callers_that_say_nothing_cannot_keep_a_guest_out(table):
    table.host()
    idlers = [table.raw() for _ in range(2 * limits.MAX_PENDING_CONNECTIONS)]
    table.run(0.2)
    assert sum(not idler.closed for idler in idlers) == limits.MAX_PENDING_CONNECTIONS
    assert table.join().lobby.seat == 1
    table.until(lambda: all(idler.closed for idler in idlers))


def test_a_stranger_may_say_very_little(table):
    table.host()
    chatty = table.raw()
    chatty.send(*[m.Heartbeat()] * (limits.MAX_HANDSHAKE_MESSAGES + 1))
    table.until(lambda: chatty.closed, most_s=1)
    assert chatty.of(m.Goodbye) == [("this machine sent too many messages",)]


def test_a_guest_that_goes_silent_in_the_lobby_frees_its_seat(table):
    host, guest = table.host(), table.join()
    guest.frozen = True
    table.run(limits.LOADING_TIMEOUT_S - 1)
    assert host.lobby.full
    table.until(lambda: not host.lobby.full, most_s=2)


@pytest.fixture
def false_host(table):
    with socket.create_server(Address(port=0)) as listener:
        guest = table.join(address=Address(*listener.getsockname()))
        table.run(0.1)
        host = table.raw(listener.accept()[0])
    host.send(Offer("Tally", "", (), ((), ())))
    return host, guest


ROSTER = m.PlayerList(1, (Player("A", (), True), Player("B", (), True)))

FROM_A_HOST = {
    "no such seat": m.TickUpdate(9, 9, 9, (m.Change(2, 9, 1),)),
    "a confirmed tick changed": m.TickUpdate(9, 9, 9, (m.Change(0, 2, 1),)),
    "confirmation withdrawn": m.TickUpdate(9, 4, 9, ()),
    "far ahead": m.TickUpdate(2**40, 2**40, 0, ()),
    "oversized": framed(m.TickUpdate, b"", limits.MAX_HOST_MESSAGE_BYTES + 1),
    "no such subsystem": m.Mismatch(1, 0, ("\x1b",)),
    "too few digests": m.MatchEnd(()),
    "nobody left": m.Left(2),
}


@pytest.mark.parametrize("message", FROM_A_HOST.values(), ids=FROM_A_HOST)
def test_a_host_that_breaks_the_protocol_is_left_with_the_recording_whole(
    table, false_host, message
):
    host, guest = false_host
    host.send(ROSTER, Start("tally", 1, b""), m.TickUpdate(5, 5, 2, ()), message)
    table.until(lambda: guest.match and guest.match.ending, most_s=1)
    guest.close()
    verdict = verify(guest.path, Tally())
    assert (guest.match.ending, verdict.status, verdict.ticks) == (Ending.CUT_OFF, "ok", 5)


def test_a_host_that_chatters_but_confirms_nothing_is_given_up(table, false_host):
    host, guest = false_host
    host.send(ROSTER, Start("tally", 1, b""))
    for _ in range(round(limits.ANSWER_TIMEOUT_S)):
        host.send(m.TickUpdate(5, 5, 2, ()))
        table.run(1)
    table.until(lambda: guest.match.ending is Ending.CUT_OFF, most_s=1)


@pytest.mark.parametrize(
    "message",
    [
        ROSTER._replace(seat=2),
        m.PlayerList(1, (Player("A\n", (), True), Player("B", (), True))),
        Start("before any roster", 1, b""),
    ],
)
def test_a_guest_checks_the_lobby_too(table, false_host, message):
    host, guest = false_host
    host.send(message)
    table.until(lambda: guest.refusal, most_s=1)
    assert guest.refusal.endswith("sent a message out of place")


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.sampled_from(KINDS), st.lists(st.sampled_from([0, 1, 2, 65, 128, 255]), max_size=12))
def test_any_bytes_are_a_message_that_survives_the_wire_or_are_refused(kind, body):
    with suppress(PeerError):
        message = decode(kind, bytes(body))
        assert decode(kind, encode(message)[HEAD.size :]) == message
