from flight.game import Angels22
from flight.missions.mission import load_mission
from sim.edits import apply_edit
from sim.events import Kind
from sim.units import RED, RULESET
from tests.support.worlds import destroy, every, jet_of, of_kind, run


def survival():
    game = Angels22()
    game.start(load_mission("survival").setup(1), 1, 1, RULESET)
    return game.world


def raiders(world):
    return [each for each in world.combatants if each.side == RED]


def next_wave(world):
    """The seat cannot run out of jets meanwhile."""
    world.seats[0].lives = 1000
    return run(world, 30, until=lambda: raiders(world) or world.progress.outcome)


def set_counter(world, name, value):
    world.progress.counters[world.setup.script.counters.index(name)] = value


def test_each_wave_is_larger_and_is_reported_when_it_is_beaten():
    world, sizes, events = survival(), [], []
    for _ in range(3):
        events += next_wave(world)
        sizes.append(len(raiders(world)))
        destroy(world, *raiders(world))
    events += run(world, 1)
    assert sizes == [1, 2, 3]
    done = [each.text for each in of_kind(events, Kind.OBJECTIVE) if each.label == "done"]
    assert done == ["Beat wave 1", "Beat wave 2", "Beat wave 3"]


def test_supplies_repair_and_rearm_after_a_wave_and_do_not_pile_up():
    world = survival()
    next_wave(world)
    destroy(world, *raiders(world))
    run(world, 0.5)
    jet, crate = jet_of(world), every(world, "supplies")[0]
    jet.health, jet.stores.pylons[0].rounds = 1.0, 0
    apply_edit(world, {"edit": "move", "id": jet.id, "x": crate.x, "y": crate.y})
    run(world, 0.1)
    assert jet.health == jet.model.health
    assert jet.stores.pylons[0].loaded()
    next_wave(world)
    run(world, 12)
    assert not every(world, "supplies")


def test_it_ends_even_for_a_pilot_who_kills_every_raider_at_once():
    world = survival()
    for _ in range(40):
        next_wave(world)
        run(world, 0.1)
        destroy(world, *raiders(world))
        run(world, 0.1)
        set_counter(world, "rest", 1)
        if world.progress.outcome:
            break
    assert world.progress.outcome == "lost"
    assert world.progress.counters[world.setup.script.counters.index("wave")] == 31


def test_it_ends_for_a_pilot_who_only_hides():
    world = survival()
    next_wave(world)
    set_counter(world, "clock", 2)
    verdicts = of_kind(run(world, 3), Kind.OUTCOME)
    assert [each.text for each in verdicts] == ["Wave 1 overran the island."]
