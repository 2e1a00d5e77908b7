"""From the groove to the catapult, and round again."""

import pytest

from sim import commands
from sim.events import Kind
from sim.phases import Phase
from sim.queries import fields_of, scene_of
from sim.things.airfield import HANGAR_DEPTH_M
from tests.support.decks import (
    ABOARD,
    CARRIER,
    airfield_world,
    fly_until,
    landing_command,
    phases_of,
    put_on_final,
)
from tests.support.worlds import is_hurt, jet_of, let_go, of_kind, run, thing

DOWN_BELOW = [
    Phase.TOUCHDOWN,
    Phase.ARRESTED,
    Phase.ROLLING_BACK,
    Phase.FOLDING,
    Phase.DESCENDING,
    Phase.SERVICING,
    Phase.DIALOG,
]
UP_AND_AWAY = [
    Phase.QUEUED,
    Phase.ASCENDING,
    Phase.UNFOLDING,
    Phase.TAXIING_OUT,
    Phase.READY,
    Phase.LAUNCHING,
    Phase.CLIMB_OUT,
    Phase.FLYING,
]
EVERY_FLYING_CONTROL = (
    commands.DOWN
    | commands.SLOWER
    | commands.GUN
    | commands.RELEASE
    | commands.NEXT
    | commands.GEAR
    | commands.FLARE
    | commands.stick(-1.0)
)


def press(world, *sequence):
    return [event for command in sequence for held in (command, 0) for event in world.step([held])]


def hang(jet, pylon, name):
    names = [None, *(store.name for store in jet.airframe.stores)]
    return commands.fit(pylon, names.index(name))


def stores_of(jet):
    return [mount and (mount.weapon.name, mount.rounds) for mount in jet.stores.pylons]


def full(world, *names):
    return [name and (name, world.setup.catalogue.weapons[name].rounds) for name in names]


def on_final(**keys):
    world, ship = airfield_world(CARRIER, **keys)
    put_on_final(jet_of(world), ship)
    return world, ship, jet_of(world)


def test_two_whole_cycles_by_commands_alone_repair_rearm_and_change_the_loadout():
    # The cable of a balloon astern does the damage.
    world, ship = airfield_world(
        CARRIER,
        thing("barrage_balloon", 2700, y=400),
        seat={"model": "kestrel", "x": 2500, "y": 200, "loadout": ["rocket_pod", "bomb_500"]},
    )
    jet = jet_of(world)
    run(world, 1.6, commands.RELEASE | commands.FLARE)
    run(world, 0.3, commands.GUN)
    assert is_hurt(jet)
    assert stores_of(jet) != full(world, "rocket_pod", "bomb_500", None, None)

    events = fly_until(world, ship, Phase.DIALOG)
    assert phases_of(events, jet)[-8:] == [Phase.APPROACH, *DOWN_BELOW]
    assert (jet.health, jet.fuel) == (jet.model.health, 1.0)
    assert stores_of(jet) == full(world, "rocket_pod", "bomb_500", None, None)
    assert jet.stores.guns[0].rounds == jet.stores.guns[0].weapon.rounds
    assert jet.stores.flares == jet.airframe.flares

    changes = hang(jet, 1, None), hang(jet, 3, "torpedo"), hang(jet, 4, "needle")
    events = press(world, commands.LOADOUT, *changes, commands.TAKEOFF)
    events += fly_until(world, ship, Phase.FLYING)
    assert phases_of(events, jet) == [Phase.LOADOUT, *UP_AND_AWAY]
    chosen = full(world, None, "bomb_500", "torpedo", "needle")
    assert stores_of(jet) == chosen
    assert (jet.gear, jet.folded) == (0.0, 0.0)
    assert jet.y > ship.deck_y() + 15.0

    assert of_kind(run(world, 0.1, commands.RELEASE), Kind.SHOT)
    assert stores_of(jet) != chosen
    events = fly_until(world, ship, Phase.DIALOG) + fly_until(world, ship, Phase.FLYING)
    assert phases_of(events, jet)[-16:] == [Phase.APPROACH, *DOWN_BELOW, *UP_AND_AWAY]
    assert [len(of_kind(events, kind)) for kind in (Kind.TRAP, Kind.LAUNCH)] == [1, 1]
    assert stores_of(jet) == chosen


def test_stores_chosen_in_the_hangar_tell_in_the_climb():
    def height_after_launch(store):
        world, ship, jet = on_final()
        fly_until(world, ship, Phase.DIALOG)
        fits = [hang(jet, pylon, store) for pylon in range(1, len(jet.stores.pylons) + 1)]
        press(world, commands.LOADOUT, *fits, commands.TAKEOFF)
        fly_until(world, ship, Phase.FLYING)
        run(world, 0.6, commands.UP | commands.FASTER)
        run(world, 6, commands.FASTER)
        return jet.y

    assert height_after_launch("bunker_buster") < height_after_launch(None) * 0.85


def test_flying_controls_do_nothing_from_the_touchdown_until_the_climb_is_over():
    def state(world):
        held = ("command", "pressed")
        return {key: it for key, it in fields_of(world).items() if not key.endswith(held)}

    calm, ship, jet = on_final(length_m=4600)
    fly_until(calm, ship, Phase.TOUCHDOWN)
    frantic = calm.clone()
    while not jet.in_control():
        command = landing_command(calm, ship)
        noise = EVERY_FLYING_CONTROL if calm.tick % 2 else commands.FASTER
        pulls = 0 if jet.phase is Phase.READY else commands.UP
        calm.step([command])
        frantic.step([command | noise | pulls])
        assert (jet_of(frantic).x, jet_of(frantic).y) == (jet.x, jet.y)
    assert state(frantic) == state(calm)

    calm.step([0])
    frantic.step([EVERY_FLYING_CONTROL])
    assert state(frantic) != state(calm)


def test_the_jet_goes_below_with_folded_wings_and_is_safe_only_there():
    def hurt_by_a_bomb_in(phase):
        world, ship, jet = on_final()
        world.place(world.setup.placements[0].for_cargo(jet.model, 1, 100.0, 900.0, -1.0))
        fly_until(world, ship, phase)
        let_go(world, "bomb_stick", jet.x, ship.deck_y() + 9.0, vy=-200, by=world.combatants[-1])
        place = (jet.folded, round(ship.deck_y() + jet.airframe.wheels_m - jet.y))
        run(world, 0.1)
        return is_hurt(jet), *place

    assert hurt_by_a_bomb_in(Phase.DIALOG) == (False, 1.0, HANGAR_DEPTH_M)
    assert hurt_by_a_bomb_in(Phase.ROLLING_BACK) == (True, 0.0, 0.0)


def test_the_dialog_waits_and_takes_stores_only_on_the_loadout_screen():
    world, ship, jet = on_final()
    fly_until(world, ship, Phase.DIALOG)
    before = stores_of(jet)
    run(world, 5, hang(jet, 1, "torpedo") | commands.UP)
    assert (jet.phase, stores_of(jet)) == (Phase.DIALOG, before)

    press(world, commands.LOADOUT, commands.fit(7, 1), commands.fit(1, 15))
    assert (jet.phase, stores_of(jet)) == (Phase.LOADOUT, before)
    press(world, hang(jet, 1, "torpedo"), commands.LOADOUT)
    assert (jet.phase, stores_of(jet)[0][0]) == (Phase.DIALOG, "torpedo")


def test_the_catapult_waits_for_up_and_for_the_deflector():
    world, ship = airfield_world(CARRIER, seat=ABOARD)
    eager = world.clone()
    assert not of_kind(run(world, 5), Kind.LAUNCH)
    assert ship.deflectors == [1.0, 0.0]
    assert of_kind(press(world, commands.UP), Kind.LAUNCH)

    assert not of_kind(press(eager, commands.UP), Kind.LAUNCH)
    assert of_kind(run(eager, 1), Kind.LAUNCH)


def test_a_parked_jet_travels_with_the_ship():
    world, ship = airfield_world(CARRIER, seat=ABOARD)
    jet = jet_of(world)
    start_x, offset_m = ship.x, jet.x - ship.x
    run(world, 8)
    assert ship.x > start_x + 20.0
    assert jet.x - ship.x == pytest.approx(offset_m)


def test_the_caught_wire_stretches_to_the_hook():
    world, ship, jet = on_final()
    (trap,) = of_kind(fly_until(world, ship, Phase.ARRESTED), Kind.TRAP)
    run(world, 0.5)
    deck = scene_of(world).find(ship.id).airfield
    assert deck.caught_wire == trap.value - 1
    assert deck.wires_x[deck.caught_wire] < deck.hook_x < jet.x
