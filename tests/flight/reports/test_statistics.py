import pytest

from flight.reports.statistics import debrief
from flight.session.history import History
from sim.events import Kind
from sim.units import NEUTRAL, RED
from tests.support.scripted import Actor, Scripted
from tests.support.worlds import let_go, thing, world_of


def still(id, model, **fields):
    return Actor(id, model, lambda t: (0, 0), **fields)


FIRST, SECOND = still(1, "kestrel", seat=0), still(2, "kestrel", seat=0, born_s=6)
FOE, TANK, FLAK = (
    still(3 + at, name, side=RED) for at, name in enumerate(["viper", "light_tank", "light_flak"])
)
EVENTS = [
    *(still(10 + at, "cannon_20").event(Kind.SHOT, 1 + at / 10, by=FIRST) for at in range(9)),
    still(20, "flare").event(Kind.SHOT, 2, by=FIRST),
    FOE.event(Kind.HIT, 2, by=FIRST, weapon="cannon_20", value=10.0),
    FOE.event(Kind.HIT, 3, by=FIRST, weapon="cannon_20", value=12.0),
    FIRST.event(Kind.HIT, 4, by=FOE, weapon="asp", value=160.0),
    FIRST.event(Kind.KILL, 4, by=FOE, weapon="asp", value=0.0),
    still(21, "bomb_500").event(Kind.SHOT, 7, by=SECOND),
    *(each.event(Kind.HIT, 8, by=SECOND, weapon="bomb_500", value=50.0) for each in (TANK, FLAK)),
    *(each.event(Kind.KILL, 8, by=SECOND, weapon="bomb_500", value=-1.0) for each in (TANK, FLAK)),
    still(30, "house", side=NEUTRAL).event(Kind.KILL, 8, by=SECOND, weapon="bomb_500"),
    SECOND.event(Kind.TRAP, 9, label="fair"),
    FOE.event(Kind.LANDING, 9, label="perfect"),
]


def figures(ticks=None):
    flight = Scripted(10, [FIRST, SECOND, FOE, TANK, FLAK], EVENTS)
    flight.index_to(flight.ticks)
    return debrief(flight.history, flight.setup.catalogue, 0, ticks)


def test_a_seats_figures_run_through_all_its_jets():
    found = figures()
    assert (found.kills, found.losses, found.grades) == (2, 1, ("fair",))
    assert (found.damage_dealt, found.damage_taken) == (122, 160)


def test_a_bomb_is_one_hit_and_a_flare_is_no_shot():
    found = figures()
    assert [(each.fired, each.hits, each.kills) for each in found.weapons] == [(9, 2, 0), (1, 1, 2)]
    assert found.accuracy == 0.3


def test_duels_say_who_shot_whom():
    duels = [
        (d.attacker.thing, d.victim.thing, d.hits, d.damage, d.killed) for d in figures().duels
    ]
    assert duels == [
        (1, 3, 2, 22, False),
        (3, 1, 1, 160, True),
        (2, 4, 1, 50, True),
        (2, 5, 1, 50, True),
    ]


def test_before_anything_has_happened_there_is_no_accuracy():
    found = figures(ticks=30)
    assert (found.kills, found.accuracy, found.duels) == (0, None, ())


@pytest.mark.parametrize("weapon", ["cluster_bomb", "napalm_tank"])
def test_a_bomb_gets_the_credit_for_what_its_cargo_does(weapon):
    world = world_of(thing("supply_truck", 3940, count=5, spacing_m=30))
    for x in (4000, 6000):  # The second falls on nothing.
        let_go(world, weapon, x, 120 + (x - 4000) / 2, vy=-30)
    history = History()
    for _ in range(15 * 60):
        history.append(world.step([0]), [])
    found = debrief(history, world.setup.catalogue, 0)
    (tally,) = found.weapons
    assert (tally.fired, tally.hits) == (2, 1)
    assert tally.kills == found.kills > 0
