"""The named colours that the flat art and the solid models share."""

import tomllib
from functools import cache
from importlib.resources import files


@cache
def material_groups() -> dict[str, dict[str, str | list[str]]]:
    """Each group's colours by name, as "#rrggbb" or as a list with one for each side."""
    text = (files(__package__) / "materials.toml").read_text("utf-8")
    groups: dict[str, dict[str, str | list[str]]] = tomllib.loads(text)["materials"]
    return groups
