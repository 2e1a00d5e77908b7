"""Tells gcc and clang what mypyc cannot, by a few substitutions in the C that it wrote.

None changes what the rules work out, so a pattern that stops matching costs only speed. A function
is named as mypyc names it: module, class, function. `inline.h` defines the marks and the twins.
"""

import re

# These are small, and every tick calls them many times.
INLINED = """
    trig.clamp trig.toward trig.sign trig.length trig.wrap trig._atan rng.scramble commands.stick_of
    fields.folded fields.Fields.real fields.Fields.whole fields.Fields.flag fields.Fields.enter
    ground.Block.height ground.Block.top_of ground.Terrain.buries ground.Terrain.covers
    ground.Terrain.lies_below ground.Terrain.surface ground.Terrain.point
    ground.Terrain._point_before
    grid.Grid.cell grid.Grid.refile grid.Cell.first_foe grid.Cell.end_of_foes
    sensors.hostile world.World.combatant thing.Thing.remember_pose
    combatant.Combatant.alive combatant.Combatant.disturbed combatant.Combatant.centre_y
    mount.Mount.loaded movers.settle movers.stand movers.leaning
    vehicles.Vehicle.roll vehicles.Vehicle.road vehicles.Vehicle._rock
    vehicles.Vehicle._road_over vehicles.Vehicle._ground_y
    airplane.Airplane.in_control airplane.Airplane.mass_kg airplane.Airplane._obey_command
    aerodynamics.stall_speed aerodynamics._set_throttle aerodynamics._turned_back
    aerodynamics._move_stick landing.check_ground landing.check_contact
    projectile.Projectile._accelerate projectile.Projectile.travel
    projectile._may_meet projectile._entry chunk.Chunk._fly
"""

# No call that the rules make can get an error from these, so none is tested for one.
INFALLIBLE = """
    trig.clamp trig.toward trig.sign trig.length trig.atan2 trig._atan rng.scramble
    intrinsics.as_float intrinsics.floor_within intrinsics.real_at fields.folded commands.stick_of
    ground.Block.height ground.Block.top_of ground.Terrain.height ground.Terrain.surface
    grid.Grid.cell grid.Cell.first_foe grid.Cell.end_of_foes
    airplane.Airplane.mass_kg projectile._entry
"""

# Calls to these are kept out of the way of the rest.
RARE = """
    trig._unwound fields.Fields._make_room
    fields.Fields._name fields.Fields._name_real fields.Fields._name_whole
"""

# Only the rules fill their lists of these classes, so an item is not checked as it is read.
TRUSTED = "thing.Thing combatant.Combatant mount.Mount grid.Cell ground.Block"

# Half of the C runs once, or only to read a setup, and is not worth the time to optimise.
_SELDOM = (
    r"CPyDef_\w+_____top_level__|CPy(?:Init|Exec)_\w+|\w+___[A-Z]\w+_set_\w+"
    r"|CPy(?:Def|Py)_(?:tuning|catalogue|parser|words|edits)___\w+"
)

# Python's way in to each function.
_WRAPPERS = r"CPyPy_\w+"


def streamlined(source: str) -> str:
    source = _marked(source, f"CPyDef_{_any_of(INLINED)}", "INLINED")
    source = _marked(source, _SELDOM, "UNOPTIMISED")
    source = _marked(source, f"{_WRAPPERS}|CPyDef_{_any_of(RARE)}", "RARE")

    # A function that returns a number marks an error by returning -113.
    test = rf"(= CPyDef_{_any_of(INFALLIBLE)}\(.*\n.* = )\w+ == -113(?:\.0)?;"
    source = re.sub(test, r"\g<1>0;", source)
    source = re.sub(r"= (\w+) == -113\.0;", r"= MAY_MARK_ERROR(\1);", source)

    source = re.sub(r"(cpy_r_\w+ = )CPyDef_intrinsics___(?=[a-z])", r"\1twin_", source)
    check = r"(?:PyObject_TypeCheck\(cpy_r_\w+, |Py_TYPE\(cpy_r_\w+\) == )"
    return re.sub(rf"likely\({check}CPyType_{_any_of(TRUSTED)}\)+$", "1)", source, flags=re.M)


def _any_of(names: str) -> str:
    return f"(?:{'|'.join(names.replace('.', '___').split())})"


def _marked(source: str, names: str, mark: str) -> str:
    """With a mark before the definition of each function whose name matches."""
    start = rf"^(?=(?:static )?\w+\s\*?(?:{names})\(.*\)\s\{{$)"
    return re.sub(start, mark + " ", source, flags=re.M)
