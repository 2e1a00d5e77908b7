import pytest

from sim.weapons.projectiles import launch
from tests.support.worlds import jet_of, run, the, world_of


@pytest.mark.parametrize(("mound", "gets_through"), [(True, False), (False, True)])
def test_an_earth_bombs_mound_stops_a_convoy(mound, gets_through):
    world = world_of({"model": "supply_truck", "x": 3300, "orders": "move 2800"})
    if mound:
        weapon = world.setup.catalogue.weapons["earth_bomb"]
        launch(world, weapon, jet_of(world), 3000.0, 30.0, 0.0, 0).vx = 0.0
    run(world, 60)
    assert (the(world, "supply_truck").x < 2900) == gets_through
