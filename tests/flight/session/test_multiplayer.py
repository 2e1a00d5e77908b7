"""Shared flights of the real game, on a simulated clock."""

from types import SimpleNamespace

import pytest

from flight.autopilot import Autopilot
from flight.game import Angels22
from flight.missions.mission import builtin_missions, load_mission
from flight.session.live import ENDING_TICKS, Flight
from flight.session.lobby_choices import offer_of, with_players
from flight.session.multiplayer import MatchOptions
from replay import ReplayError
from replay.net import Address, GuestLobby, HostLobby, Player, Start
from sim.units import BLUE, RED
from tools.bench._local_match import LocalMatch
from tools.bench._relay import NetworkConditions
from tools.bench.network import figures

DUEL = """
script = "SCRIPT"
terrain = { length_m = 4000 }
seat = [
    { model = "kestrel", x = 1000, y = 300 },
    { model = "kestrel", x = 3000, y = 300, side = "red", name = "baron" },
]
"""


def duel(tmp_path, script):
    (path := tmp_path / "duel.toml").write_text(DUEL.replace("SCRIPT", script))
    return load_mission(path)


def flight_of(mission, players):
    return Flight(with_players(mission, players), 1, None, seats=len(players))


def usual_players(mission, seats):
    return [Player("", choices, True) for choices in offer_of(mission, seats).defaults]


def test_the_benchmark_meets_its_targets_on_a_line_that_stalls():
    rows = {row.measure: row for row in figures(seed=1, seconds=6)}
    assert [row for row in rows.values() if row.missed] == []
    assert rows["half-second stalls on the lines"].median >= 3
    assert rows["rollback depth, median"].median >= 2
    assert rows["a guest's own jet answers in"].median == 3


@pytest.mark.parametrize("mission", builtin_missions(), ids=lambda mission: mission.name)
def test_every_mission_takes_eight_seats_and_no_edits(mission):
    with flight_of(mission, usual_players(mission, 8)) as flight:
        assert len({flight.scene().jet(seat).id for seat in range(8)}) == 8
        assert not flight.setup.sandbox


def test_players_get_their_sides_jets_and_names_but_never_a_group_of_the_script():
    mission = load_mission("dogfight")
    jets = offer_of(mission, 2).options[1].values
    players = [Player("Ada", (RED, 0), True), Player("Red Side", (BLUE, 1), True)]
    with flight_of(mission, players) as flight:
        scene = flight.scene()
    assert [(seat.name, seat.side) for seat in scene.seats] == [("Ada", RED), ("Red Side 2", BLUE)]
    assert (scene.jet(0).model.title, scene.jet(1).model.title) == jets[:2]


def test_a_script_that_needs_a_seat_which_nobody_took_is_one_clear_fault(tmp_path):
    mission = duel(tmp_path, "when baron destroyed: win")
    with pytest.raises(ReplayError, match=r"duel cannot be flown with these seats: .*baron"):
        with_players(mission, [Player("A", (BLUE, 0), True), Player("B", (BLUE, 0), True)])


@pytest.mark.parametrize("sides", [(BLUE, RED, BLUE, RED), (RED, RED)], ids=["rivals", "drones"])
def test_a_dogfight_runs_to_ten_kills_with_respawns(sides):
    mission = load_mission("dogfight")
    jet = offer_of(mission, 2).defaults[0][1]
    pilots = [Autopilot(seat) for seat in range(len(sides))]
    with flight_of(mission, [Player("", (side, jet), True) for side in sides]) as flight:
        while not flight.scene().outcome:
            commands = [pilot.command(flight.scene()) for pilot in pilots]
            for _ in range(3):
                flight.step(commands)
            assert flight.tick < 30_000
        seats = flight.scene().seats
    assert max(sum(it.kills for it in seats if it.side == side) for side in sides) >= 10
    assert BLUE not in sides or max(seat.deaths for seat in seats) > 1


def test_an_outcome_ends_the_flight_at_one_tick_everywhere(tmp_path):
    with LocalMatch(tmp_path) as local_match:
        local_match.start_match(
            MatchOptions(duel(tmp_path, "when time >= 1: win"), 1), 2, NetworkConditions()
        )
        local_match.until(lambda: all(it.over for it in local_match.flights), local_match.fly)
    (ending,) = {(it.tick, it.recorder.tick, it.scene().outcome) for it in local_match.flights}
    assert ending == (pytest.approx(60 + ENDING_TICKS, abs=7), ending[0], "won")


def test_players_who_share_a_folder_never_race_for_a_name(tmp_path, monkeypatch):
    monkeypatch.setenv("A22_RECORDINGS", str(tmp_path))
    plans = MatchOptions(load_mission("dogfight"))
    with LocalMatch(tmp_path) as local_match:
        enter = local_match.enter_context
        host = enter(HostLobby(Angels22(), offer_of(plans.mission, 2), Address(port=0)))
        guest = enter(GuestLobby(Angels22(), host.address))
        local_match.until(lambda: host.full, lambda: (host.poll(0), guest.poll(0)))
        local_match.callback(plans.flight(host).match.close, linger_s=0)
        local_match.until(lambda: guest.start, lambda: guest.poll(0))
        plans.flight(guest).match.close(linger_s=0)
    names = sorted(path.name.split("_")[-1] for path in tmp_path.glob("*.a22"))
    assert names == ["dogfight-seat-0.a22", "dogfight-seat-1.a22"]


@pytest.mark.parametrize(
    ("start", "words"),
    [
        (Start("duel", 1, b"\x80"), "not valid JSON"),
        (Start("duel", 1, b"{}"), "the setup is faulty"),
        (Start("duel", 1, load_mission("dogfight").setup(1, seats=3)), "has 3 seats, not 2"),
    ],
    ids=["junk", "empty", "too many seats"],
)
def test_a_faulty_setup_from_the_host_is_refused_and_leaves_no_file(tmp_path, start, words):
    lobby = SimpleNamespace(start=start, players=[None, None], seat=1)
    with pytest.raises(ReplayError, match=words):
        MatchOptions(path=tmp_path / "guest.a22").flight(lobby)
    assert not list(tmp_path.iterdir())
