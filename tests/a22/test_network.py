"""`a22 host` and `a22 join` as separate processes on loopback, at the pace of play."""

import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path
from threading import Event, Thread

import pytest

from flight.session.multiplayer import loop_until
from replay import ReplayError, open_recording
from replay.net import parse_address
from replay.net.codec import HEAD
from tests.support.command import a22
from tests.support.xvfb import PATIENCE_S, wait_for
from tools.bench._relay import NetworkConditions, Relay

CHECKOUT = Path(__file__).parents[2]

INSTALLED = "-P", "-m", "a22"
# In the checkout, Python finds the source of the rules before any compiled ones.
INTERPRETED = "-c", "import sim, a22.main; assert sim.ENGINE == 'interpreted'; a22.main.main()"
DIVERGING = (
    "-Pc",
    """
from a22.main import main
from flight.game import Angels22
from sim.commands import GUN
def step(game, commands):
    return game.world.step([commands[0] ^ GUN * (game.world.tick == 30), *commands[1:]])
Angels22.step = step
main()
""",
)


class Machine:
    def __init__(self, stem, program, arguments):
        self.path, self._out, self._err = (stem.with_suffix(it) for it in (".a22", ".out", ".err"))
        command = [sys.executable, *program, *map(str, arguments), "--autopilot", "-o", self.path]
        with self._out.open("w") as out, self._err.open("w") as err:
            self.process = subprocess.Popen(command, cwd=CHECKOUT, stdout=out, stderr=err)

    @property
    def errors(self):
        return self._err.read_text()

    @property
    def address(self):
        wait_for(lambda: "a22 join" in self.errors or self.process.poll(), "the host to listen")
        assert self._out.read_text().startswith("listening on 127.0.0.1:"), self.errors
        return parse_address(self._out.read_text().split()[2])

    def wait_for_ticks(self, ticks):
        def recorded():
            assert self.process.poll() is None, self.errors
            try:
                return open_recording(self.path).ticks >= ticks
            except ReplayError:
                return False

        wait_for(recorded, f"tick {ticks}")

    def finish(self):
        return self.process.wait(PATIENCE_S)

    def verdict(self):
        (verdict,) = a22("verify", self.path, "--json").objects
        return verdict["status"], verdict["ticks"], verdict["digest"]

    def presses(self, seat, first_tick=0):
        recording = open_recording(self.path)
        held = (recording.commands_at(tick)[seat] for tick in range(first_tick, recording.ticks))
        return [command for command, _ in groupby(held)]


class Network(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self._folder = folder

    def host(self, mission, *options):
        return self._start("host", INSTALLED, "host", mission, "--port", 0, "--seed", 1, *options)

    def join(self, name, address, *options, program=INSTALLED):
        return self._start(name, program, "join", address, *options)

    def relay(self, address, line, seed):
        relay, stop = self.enter_context(Relay(address.port, line, seed)), Event()
        thread = Thread(target=loop_until, args=(stop.is_set, relay.turn))
        thread.start()
        self.callback(thread.join)
        self.callback(stop.set)
        return relay

    def _start(self, name, program, *arguments):
        machine = Machine(self._folder / name, program, [*arguments, "--name", name])
        self.enter_context(machine.process)
        self.callback(machine.process.kill)
        return machine


@pytest.fixture
def network(tmp_path):
    with Network(tmp_path) as network:
        yield network


@pytest.mark.parametrize(
    "line", [None, NetworkConditions(stall_period_s=1.5)], ids=["direct", "bad line"]
)
def test_four_processes_on_both_engines_end_with_one_recording(network, line):
    host = network.host("two-fronts", "--seats", 4, "--seconds", 3)
    relays = [network.relay(host.address, line, seed) for seed in range(3) if line]
    addresses = [relay.address for relay in relays] or [host.address] * 3
    guests = zip("abc", addresses, (INTERPRETED, INSTALLED, INSTALLED), strict=True)
    machines = [host, *(network.join(name, at, program=program) for name, at, program in guests)]

    assert [machine.finish() for machine in machines] == [0] * 4
    assert not [machine.errors for machine in machines if "warning" in machine.errors]
    assert all(relay.stalls for relay in relays)  # They come less than 2.4 s apart.
    assert {machine.verdict() for machine in machines} == {("ok", 180, host.verdict()[2])}
    tables = {a22("inputs", machine.path).out for machine in machines}
    assert len(tables) == 1
    assert all(len(host.presses(seat)) > 1 for seat in range(4))


def test_a_killed_guest_leaves_its_seat_to_the_autopilot_and_ctrl_c_ends_it_for_all(network):
    host = network.host("battle", "--seats", 3)
    stays, killed = network.join("stays", host.address), network.join("killed", host.address)
    killed.wait_for_ticks(20)
    killed.process.kill()
    notice = "killed left; the autopilot has that seat"
    wait_for(lambda: notice in host.errors and notice in stays.errors, "both to notice")
    seat, taken_over = int(killed.errors.split()[-1]), open_recording(host.path).ticks + 30
    wait_for(lambda: len(host.presses(seat, taken_over)) > 2, "the autopilot to fly that seat")
    host.process.send_signal(signal.SIGINT)

    assert (host.finish(), stays.finish()) == (130, 0)
    assert host.verdict() == stays.verdict()
    assert (host.verdict()[0], killed.verdict()[0]) == ("ok", "incomplete")


def test_a_killed_host_leaves_each_guest_a_whole_recording(network):
    host = network.host("free-flight", "--seats", 3)
    guests = [network.join(name, host.address) for name in "ab"]
    for machine in host, *guests:
        machine.wait_for_ticks(30)
    host.process.kill()

    for guest in guests:
        assert guest.finish() == 0
        assert guest.errors.endswith("a22: warning: the host left\n")
        status, ticks, _ = guest.verdict()
        assert status == "ok" and ticks >= 30
    assert host.verdict()[0] == "incomplete"


def test_wrong_codes_and_bad_messages_are_refused_and_the_right_code_still_flies(network):
    host = network.host("dogfight", "--code", "Tomcat", "--seconds", 0.2)
    for code, words in (("hornet", "the join code is wrong"), ("", "it needs a join code")):
        refusal = f"a22: the host at {host.address} refused: {words}\n"
        assert a22("join", host.address, "--code", code, "--autopilot") == (2, "", refusal)
    for junk, words in ((b"hello?\r\n", b"malformed"), (HEAD.pack(0, 1 << 30), b"oversized")):
        with socket.create_connection(host.address, PATIENCE_S) as stranger:
            stranger.sendall(junk)
            with stranger.makefile("rb") as answer:
                assert words in answer.read()

    guest = network.join("guest", host.address, "--code", "TOMCAT")
    assert (host.finish(), guest.finish()) == (0, 0)
    assert host.verdict() == guest.verdict()


def test_a_guest_that_diverges_stops_the_match_and_diff_finds_the_tick(network):
    host = network.host("dogfight")
    guest = network.join("odd", host.address, program=DIVERGING)

    for machine in host, guest:
        assert machine.finish() == 1
        assert "odd and the host differ at tick 60 (0:01" in machine.errors
        assert " in things" in machine.errors
    assert (host.verdict()[0], guest.verdict()[0]) == ("ok", "diverged")
    traces = [machine.path.with_suffix(".trace.gz") for machine in (host, guest)]
    assert a22("diff", *traces, "--json").objects[0]["tick"] == 31


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("host", "dogfigt"), "dogfight"),
        (("host", "dogfight", "--seats", 9), "--seats"),
        (("host", "dogfight", "--seconds", 0), "--seconds must be more than 0"),
        (("host", "dogfight", "--code", "x" * 33), "at most 32"),
        (("host", "dogfight", "--bind", "127.0.0.1:5000"), "--port gives the port"),
        (("join", "127.0.0.1:port"), "is not an address"),
    ],
)
def test_bad_usage_is_one_line_before_anything_listens(arguments, words):
    code, out, errors = a22(*arguments, "--autopilot")
    assert (code, out, errors.count("\n")) == (2, "", 1)
    assert words in errors
