"""The categories in which the editor lists the models that can be placed."""

from flight.editing.draft import Draft
from sim.setup.models import INACTIVE_TYPES, Model, Weapon
from sim.units import AIR, SEA

CATEGORIES = ("Air", "Sea", "Land", "Defences", "Buildings", "Nature", "Other")
_TYPE_CATEGORIES = {
    **dict.fromkeys(("tank", "truck", "train", "infantry"), "Land"),
    **dict.fromkeys(("flak", "missile_site", "radar"), "Defences"),
    **dict.fromkeys(("tower", "building", "bridge", "fuel_depot", "runway"), "Buildings"),
    **dict.fromkeys(INACTIVE_TYPES, "Nature"),
}


def models_in(draft: Draft, category: str) -> list[Model]:
    models = (each for each in draft.catalogue.models if not isinstance(each, Weapon))
    return [each for each in models if _category_of(each) == category]


def _category_of(model: Model) -> str:
    return _TYPE_CATEGORIES.get(model.type) or {AIR: "Air", SEA: "Sea"}.get(model.domain, "Other")
