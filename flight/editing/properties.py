"""An entity's properties with their defaults filled in, and the values that each may take."""

import re
from collections.abc import Sequence

from flight.editing import entities
from flight.editing.draft import Draft, Entity, Role
from sim import limits
from sim.setup.catalogue import EMPTY_PYLON
from sim.setup.models import Airframe, Model
from sim.setup.table import plain
from sim.units import NEUTRAL, SIDES

_FACINGS = {"east": "east", "right": "east", "west": "west", "left": "west"}


def can_have_route(draft: Draft, entity: Entity) -> bool:
    model = draft.model(entity)
    return entity.role is Role.THING and bool(model.domain and model.speed_mps)


def stores_for(draft: Draft, model: Airframe) -> Sequence[Model]:
    """The stores that a hangar stocks for it, or else those that any aircraft carries."""
    jets = [each for each in draft.catalogue.models if isinstance(each, Airframe)]
    carried = {store for jet in jets for store in (*jet.stores, *jet.loadout) if store}
    return model.stores or sorted(carried, key=lambda store: store.index)


def parse_route(text: str, draft: Draft) -> list[int]:
    numbers = re.findall(r"\d+(?:\.\d*)?", text)[: limits.MAX_ROUTE_POINTS]
    return [entities.clamp_x(draft, float(number)) for number in numbers]


def sides_for(draft: Draft, entity: Entity) -> Sequence[str]:
    if entity.role is Role.SEAT:
        return [side for side in SIDES if side != SIDES[NEUTRAL]]
    return SIDES if draft.model(entity).domain else ()


def side_of(draft: Draft, entity: Entity) -> str:
    default = (
        "blue" if entity.role is Role.SEAT else "red" if draft.model(entity).domain else "neutral"
    )
    return plain(entity.fields.get("side", default))


def facing_of(draft: Draft, entity: Entity) -> str:
    default = "west" if side_of(draft, entity) == "red" else "east"
    return _FACINGS.get(plain(entity.fields.get("facing", "")), default)


def loadout_of(entity: Entity, model: Airframe) -> list[str]:
    """The name of the store on each pylon."""
    default = [weapon.name if weapon else EMPTY_PYLON for weapon in model.loadout]
    loadout = [plain(name) for name in entity.fields.get("loadout", default)]
    return loadout + [EMPTY_PYLON] * (len(default) - len(loadout))


def airfield_names(draft: Draft) -> list[str]:
    return [
        each.fields["name"]
        for each in draft.entities.values()
        if "name" in each.fields and draft.model(each).type in entities.AIRFIELD_TYPES
    ]
