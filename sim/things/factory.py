"""Which class plays each generic type."""

from __future__ import annotations

from typing import Final

from sim.things.airfield import Carrier, Runway
from sim.things.airplane import Airplane
from sim.things.chunk import Chunk
from sim.things.floaters import Balloon, Helicopter, Parachutist
from sim.things.pickup import Pickup
from sim.things.prop import Prop
from sim.things.ships import CargoShip, Ship, Submarine
from sim.things.structures import Bridge, Building, Spotter, Structure
from sim.things.thing import Thing
from sim.things.vehicles import Infantry, Tank, Train, Truck

CLASSES: Final[dict[str, type[Thing]]] = {
    "airplane": Airplane,
    "bomber": Airplane,
    "transport": Airplane,
    "helicopter": Helicopter,
    "balloon": Balloon,
    "parachutist": Parachutist,
    "carrier": Carrier,
    "warship": Ship,
    "cargo_ship": CargoShip,
    "submarine": Submarine,
    "tank": Tank,
    "truck": Truck,
    "train": Train,
    "infantry": Infantry,
    "flak": Structure,
    "missile_site": Structure,
    "radar": Spotter,
    "tower": Spotter,
    "building": Building,
    "bridge": Bridge,
    "fuel_depot": Structure,
    "runway": Runway,
    "pickup": Pickup,
    "chunk": Chunk,
    "tree": Prop,
    "rock": Prop,
}
