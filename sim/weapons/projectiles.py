"""Which class flies each type of projectile, and how one leaves its launcher."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from sim.events import Kind
from sim.setup.models import Weapon
from sim.trig import cos, sin
from sim.units import TICK_S
from sim.weapons.missiles import Flare, HeatSeeker, RadarMissile
from sim.weapons.projectile import Projectile
from sim.weapons.warheads import BunkerBuster, Cluster, FlakShell, Napalm, Torpedo

if TYPE_CHECKING:
    from sim.things.combatant import Combatant
    from sim.world import World

# Any other type is a plain Projectile.
_CLASSES: Final[dict[str, type[Projectile]]] = {
    "flak_shell": FlakShell,
    "cluster": Cluster,
    "napalm": Napalm,
    "bunker_buster": BunkerBuster,
    "torpedo": Torpedo,
    "heat_seeker": HeatSeeker,
    "radar_missile": RadarMissile,
    "flare": Flare,
}


def launch(
    world: World, weapon: Weapon, owner: Combatant, x: float, y: float, angle: float, target: i64
) -> Projectile:
    special = _CLASSES.get(weapon.type)
    id = world.new_id()
    shot = (
        Projectile(id, weapon, owner.side) if special is None else special(id, weapon, owner.side)
    )
    shot.x, shot.y = x, y
    shot.vx = owner.vx + cos(angle) * weapon.speed_mps
    shot.vy = owner.vy + sin(angle) * weapon.speed_mps
    shot.facing = -1.0 if shot.vx < 0.0 else 1.0
    shot.owner, shot.target = owner.id, target
    shot.end_tick = world.tick + weapon.life_ticks
    world.add(shot)
    # Until it leaves, it travels with its owner.
    shot.previous_x -= owner.vx * TICK_S
    shot.previous_y -= owner.vy * TICK_S
    event = world.report(Kind.SHOT, shot)
    event.other, event.weapon = owner.id, weapon.index
    return shot
