"""The catalogue as plain data: the built-in one, and a mission's changes to it."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from sim.setup.catalogue import TUNING
from sim.setup.models import Airframe, Catalogue
from sim.setup.table import Table
from sim.setup.tuning import Tuning
from sim.units import RULESET

DATA_FOLDER = Path(__file__).parents[1] / "data"

# By type, then by model, then by key.
CatalogueData = dict[str, dict[str, dict[str, Any]]]


@cache
def builtin_data(name: str, ruleset: int = RULESET) -> Mapping[str, Any]:
    """One of the TOML files in `flight/data/`, as a ruleset had it. Empty if it had none."""
    if ruleset < RULESET:
        return tomllib.loads(_retired_files(ruleset).get(f"{name}.toml", b"").decode())
    return tomllib.loads((DATA_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def _retired_files(ruleset: int) -> dict[str, bytes]:
    with ZipFile(DATA_FOLDER / "retired" / f"ruleset-{ruleset}.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@cache
def builtin_catalogue(ruleset: int = RULESET) -> Mapping[str, Any]:
    """Without the tuning that the rules have by default, so that a recording stays small."""
    catalogue = dict(builtin_data("catalogue", ruleset))
    defaults = Tuning(Table({}, (), []))
    for group, numbers in catalogue.pop(TUNING, {}).items():
        for key, number in numbers.items():
            if number != getattr(getattr(defaults, group), key):
                catalogue.setdefault(TUNING, {}).setdefault(group, {})[key] = number
    return catalogue


def playable_jets(catalogue: Catalogue) -> list[Airframe]:
    return [model for model in catalogue.models if isinstance(model, Airframe) and model.playable]


def read_changes(table: Table) -> CatalogueData:
    """A `[catalogue]` table, with one spelling for each key. The rules check its values."""
    changes: CatalogueData = {}
    for type in table.names():
        models = table.table(type)
        for name in models.names():
            keys = models.table(name)
            changes.setdefault(type, {})[name] = {key: keys.raw(key) for key in keys.names()}
    return changes


def overridden(catalogue: Mapping[str, Any], changes: CatalogueData) -> CatalogueData:
    merged = {type: dict(models) for type, models in catalogue.items()}
    for type, models in changes.items():
        for name, keys in models.items():
            merged.setdefault(type, {})[name] = {**merged.get(type, {}).get(name, {}), **keys}
    return merged
