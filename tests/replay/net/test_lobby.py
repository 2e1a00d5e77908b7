import socket
import subprocess
import sys

import pytest

from replay import ReplayError
from replay.net import PORT, Address, HostLobby, Player, limits, parse_address
from replay.net.addresses import code_for
from replay.net.connections import Sockets
from tests.support.games import Tally


def test_everyone_sees_the_same_names_choices_and_readiness(table):
    host = table.host(seats=3, name="Ada")
    first, second = table.join(name="ada"), table.join(name="\x1b[2J" + "x" * 99)
    first.lobby.choose(Player("ada", (1,), True))
    host.lobby.choose(Player("Ada", (0,), True))
    table.run(0.2)
    assert host.lobby.players == first.lobby.players == second.lobby.players
    assert host.lobby.players == [
        ("Ada", (0,), True),
        ("ada 2", (1,), True),
        ("[2J" + "x" * 13, (0,), False),
    ]
    assert host.lobby.full and not host.lobby.ready
    second.lobby.choose(Player("", (0,), True))
    table.until(lambda: host.lobby.ready)
    assert host.lobby.players[2].name == "Player 3"


def test_a_seat_that_is_left_is_closed_up_and_can_be_taken_again(table):
    host = table.host(seats=3)
    first, second = table.join(), table.join()
    first.frozen = True
    first.close()
    table.until(lambda: second.lobby.seat == 1)
    assert table.join().lobby.seat == 2
    assert [player.name for player in host.lobby.players] == ["Player 1", "Player 3", "Player 4"]
    table.run(2 * limits.LOADING_TIMEOUT_S)
    assert host.lobby.full


def test_a_call_that_is_slow_to_connect_still_says_hello(table):
    host = table.host()
    guest = table.join(address=host.lobby.address)
    guest.lobby._host.age_s = 2 * limits.HEARTBEAT_S
    table.until(lambda: guest.lobby.players, most_s=1)


class Newer(Tally):
    ruleset = 2


class Other(Tally):
    name = "other"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"code": "wrong"}, "the join code is wrong"),
        ({}, "it needs a join code"),
        ({"code": "sésame", "game_class": Newer}, "an older release (ruleset 1, against 2 here)"),
        ({"code": "sésame", "game_class": Other}, "another game, tally"),
    ],
)
def test_a_refusal_says_why_and_takes_no_seat(table, options, words):
    host = table.host(code="Sésame")
    refused = table.join(**options)
    assert refused.refusal.startswith(f"the host at {host.lobby.address} refused: ")
    assert words in refused.refusal
    assert refused.lobby.offer is None
    assert table.join(code=" SÉSAME ").lobby.seat == 1


def test_both_ends_are_told_which_release_must_update(table):
    host = table.host()
    assert table.join(game_class=Newer).refusal.endswith("2 here); the host must update")
    assert host.lobby.notice == (
        "a guest was refused: it runs a newer release (ruleset 2, against 1 here); "
        "update this machine"
    )


def test_the_refusal_of_the_first_release_is_put_in_the_same_words(table, monkeypatch):
    then = "it runs another version (protocol 1 and ruleset 1, against 1 and 2 here)"
    monkeypatch.setattr("replay.net.handshake.refusal_for_guest", lambda *_: then)
    table.host()
    assert table.join(game_class=Newer).refusal.endswith(
        "refused: it runs an older release (ruleset 1, against 2 here); the host must update"
    )


def test_a_full_game_refuses_before_it_has_begun_and_after(table):
    host = table.host()
    table.join()
    assert table.join().refusal.endswith("the game is full")
    host.begin()
    assert table.join().refusal.endswith("it has already begun")


def test_codes_cannot_be_tried_quickly(table):
    table.host(code="right")
    for _ in range(limits.MAX_WRONG_CODES):
        assert "is wrong" in table.join(code="guess").refusal
    assert "too many" in table.join(code="right").refusal
    table.run(1 / limits.WRONG_CODES_PER_S)
    assert table.join(code="right").refusal is None


def test_only_a_host_on_loopback_may_go_without_a_code():
    assert Address().host == "127.0.0.1"
    assert code_for("127.0.0.1", "") == code_for("::1", " ") == ""
    codes = {code_for(ip, " ") for ip in ("0.0.0.0", "::", "192.0.2.7")}
    assert [len(code) for code in codes] == [8] * 3
    assert code_for("0.0.0.0", "Mine") == "mine"


def test_an_open_host_makes_up_a_code_and_asks_for_it(table, monkeypatch):
    listen = Sockets.listen  # It only believes that it is open: the socket stays on loopback.
    monkeypatch.setattr(Sockets, "listen", lambda *given: listen(*given)._replace(host="0.0.0.0"))
    lobby = table.host().lobby
    assert not lobby.private and lobby.address_for_guests.host == socket.gethostname()
    lobby.address = Address(port=lobby.address.port)
    assert table.join().refusal.endswith("it needs a join code")
    assert table.join(code=lobby.code).lobby.seat == 1


def test_a_port_in_use_and_a_port_with_no_host_are_one_line_each(table):
    lobby = table.host().lobby
    with pytest.raises(ReplayError, match=f"cannot listen on {lobby.address}: address already"):
        HostLobby(Tally(), lobby.offer, lobby.address)
    with socket.socket() as deaf:
        deaf.bind(Address(port=0))
        guest = table.join(address=Address(*deaf.getsockname()))
        table.until(lambda: guest.refusal)
    assert guest.refusal.endswith("cannot be reached: connection refused")


def test_network_play_imports_nothing_but_zstandard_and_the_toolkit_does_without_it():
    script = """
import sys
before = set(sys.modules)
import replay
assert "replay.net" not in sys.modules
import replay.net
print(*{name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    imported = subprocess.check_output([sys.executable, "-P", "-c", script], text=True)
    # Python's list of its own modules leaves out some private ones.
    public = {name for name in imported.split() if not name.startswith("_")}
    assert public == {"replay", "zstandard"}


def test_addresses_are_read_as_people_write_them():
    assert parse_address(" hangar.example ") == ("hangar.example", PORT)
    assert parse_address("192.0.2.7:80") == ("192.0.2.7", 80)
    assert parse_address("::1") == ("::1", PORT)
    assert str(parse_address("[::1]:9")) == "[::1]:9"
    for text in ("", "a b", "host:", "host:0", "host:65536", "host:port", "http://host"):
        with pytest.raises(ReplayError, match="is not an address"):
            parse_address(text)
