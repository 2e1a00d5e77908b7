"""Which effects and trails each model has, as arrays indexed by model number."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import numpy as np

from flight.session.history import KINDS
from sim.events import IN_AIR, ON_GROUND, ON_THING, ON_WATER, Kind
from sim.setup.models import AIRPLANE_TYPES, GUIDED_TYPES, Catalogue, Model, Weapon
from sim.units import AIR, GROUND, SEA
from viewer.gfx.maths import Array
from viewer.picture.effects.recipes import NO_RECIPE, load_recipes

SURFACES = (IN_AIR, ON_GROUND, ON_WATER, ON_THING)

_SOFT_TYPES = ("infantry", "parachutist")
_DOMAIN_SURFACES = {AIR: IN_AIR, GROUND: ON_GROUND, SEA: ON_WATER}
_KILLS = dict.fromkeys(_SOFT_TYPES, "fallen") | {"submarine": "kill.under"}
_MUZZLES = {"cannon": "muzzle", "shell": "gun_blast", "flak_shell": "gun_blast"} | dict.fromkeys(
    ("rocket", *GUIDED_TYPES), "ignition"
)


class Trail:
    """What sort of trail a model can leave. numpy is slow to compare an array with an enum."""

    NONE = 0
    AIRPLANE = 1
    AIRCRAFT = 2  # With no wings.
    MISSILE = 3
    ROCKET = 4
    FLARE = 5
    TORPEDO = 6
    CINDER = 7


@dataclass(frozen=True, eq=False)
class ModelEffects:
    """Each array has one more entry at its end, for NO_MODEL."""

    length_m: Array
    height_m: Array
    burns: Array  # It stays where it is killed, and burns there.
    trail: Array
    recipe: Array  # By model, kind of event and surface.
    size_m: Array  # Of that recipe, by model and kind of event.

    @cached_property
    def glowing(self) -> list[bool]:
        """Whether it burns as it flies."""
        return [trail in (Trail.FLARE, Trail.CINDER) for trail in self.trail.tolist()]


@lru_cache(4)
def model_effects(catalogue: Catalogue) -> ModelEffects:
    rows = []
    for model in [*catalogue.models, Model(-1, "", "")]:
        effects = _effects(model)
        names, sizes_m = zip(*(effects.get(kind, ("", 0.0)) for kind in KINDS), strict=True)
        burns = model.domain == GROUND and model.type not in (*_SOFT_TYPES, "runway", "bridge")
        recipes = [_recipes(name) if name else [NO_RECIPE] * len(SURFACES) for name in names]
        rows.append((model.length_m, model.height_m, burns, _trail(model), recipes, sizes_m))
    return ModelEffects(*map(np.array, zip(*rows, strict=True)))


def _effects(model: Model) -> dict[Kind, tuple[str, float]]:
    """The name and size of what each kind of event sets off, when it happens to this model."""
    bounce = {Kind.BOUNCE: ("bounce", 1.2 * model.length_m)}
    if isinstance(model, Weapon):
        return bounce | {
            Kind.SHOT: (_MUZZLES.get(model.type, ""), min(model.length_m, 6.0)),
            Kind.BLAST: (model.type, max(model.blast_m, 1.5 + model.length_m)),
        }
    bulk_m = min(14 + 0.55 * model.length_m, 62.0)
    kill = _KILLS.get(model.type, f"kill.{_DOMAIN_SURFACES.get(model.domain)}")
    return bounce | {
        Kind.KILL: (kill, bulk_m),
        Kind.CRASH: ("crash", bulk_m),
        Kind.BURST: (f"burst.{IN_AIR if model.domain == AIR else ON_GROUND}", model.burst_m),
        Kind.TOUCHDOWN: ("tyre_smoke", 0.3 * model.length_m),
        Kind.PICKUP: ("sparkle", 12.0),
    }


@cache
def _recipes(name: str) -> list[int]:
    """One for each surface. A surface without its own recipe takes the one for the air."""
    numbers = load_recipes().numbers
    usual = numbers.get(f"{name}.{IN_AIR}", numbers.get(name, NO_RECIPE))
    return [numbers.get(f"{name}.{surface}", usual) for surface in SURFACES]


def _trail(model: Model) -> int:
    if model.domain == AIR and model.type not in _SOFT_TYPES:
        return Trail.AIRPLANE if model.type in AIRPLANE_TYPES else Trail.AIRCRAFT
    if model.type == "chunk" and (model.damage > 0 or model.name == "scrap"):
        return Trail.CINDER
    if model.type in GUIDED_TYPES:
        return Trail.MISSILE
    others = {"rocket": Trail.ROCKET, "flare": Trail.FLARE, "torpedo": Trail.TORPEDO}
    return others.get(model.type, Trail.NONE)
