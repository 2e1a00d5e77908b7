"""Reads the models' files. docs/art.md describes their format."""

import re
import tomllib
from collections import Counter
from dataclasses import replace
from math import pi
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from sim.setup.models import Model
from viewer.gfx.maths import Array
from viewer.solid.models.motions import MOTIONS
from viewer.solid.models.palette import colours_of
from viewer.solid.models.primitives import PRIMITIVES, Numbers, point, triple
from viewer.solid.models.shapes import VIEWS, Joint, Solid, Stencil, painted, rotations, stencil

DATA = Path(__file__).parent / "data"

_MODIFIER = re.compile(r" (at|scale|turn|pair|ring|around|x\d+) (\S+)")
_SAME, _MIRROR, _HERE = np.eye(3), np.diag([1.0, 1.0, -1.0]), np.zeros(3)

_Item = Solid | Stencil | Joint


class ModelError(ValueError):
    """A line of a model that cannot be read."""


class Assembly(NamedTuple):
    solids: list[Solid]
    joints: list[Joint]


class ModelLibrary:
    """Every model and shared part, by a path such as ("tank", "howitzer") or ("parts", "wire")."""

    def __init__(self, folder: Path = DATA) -> None:
        self.tables: dict[str, dict[str, Any]] = {}
        for path in sorted(folder.glob("*.toml")):
            for name, table in tomllib.loads(path.read_text("utf-8")).items():
                self.tables.setdefault(name, {}).update(table)
        self._parts: dict[tuple[str, bool], list[_Item]] = {}

    def path_of(self, model: Model) -> tuple[str, str]:
        """A model's own, or else the first of its generic type."""
        tables = self.tables[model.type]
        return model.type, model.name if model.name in tables else next(iter(tables))

    def assembly(self, type: str, name: str, coarse: bool, key: str = "shapes") -> Assembly:
        entry = self.tables[type][name]
        text = entry if type == "parts" else entry.get(key, entry["shapes"])
        items = self._read(name, text, coarse)
        counts, joints = Counter[str](), []
        for joint in (item for item in items if isinstance(item, Joint)):
            # A mirrored pylon carries the same store, and a turret goes with the barrel before.
            follows = joint.motion == "turret" or (joint.motion == "pylon" and joint.hand < 0)
            motion = "aim" if joint.motion == "turret" else joint.motion
            counts[motion] += not follows
            joints.append(replace(joint, number=counts[motion] - 1))
        return Assembly([item for item in items if isinstance(item, Solid)], joints)

    def _read(self, name: str, text: str, coarse: bool) -> list[_Item]:
        """A statement is a line, with the indented lines that follow it."""
        items: list[_Item] = []
        stencils: list[Stencil] = []
        target: list[Array] = []
        for statement in re.split(r"\n(?=\S)", re.sub(r" *#.*", "", text).strip()):
            try:
                new = self._statement(name, statement.strip(), coarse)
            except ModelError:
                raise
            except KeyError as error:
                raise ModelError(f"{name}: {error} is unknown in: {statement}") from error
            except (ValueError, TypeError, IndexError) as error:
                raise ModelError(f"{name}: cannot read: {statement} ({error})") from error
            if solids := [item for item in new if isinstance(item, Solid) and not item.layer]:
                items += _coats(target, stencils)
                target, stencils = [solid.triangles for solid in solids], []
            stencils += [item for item in new if isinstance(item, Stencil)]
            items += [item for item in new if not isinstance(item, Stencil)]
        return items + _coats(target, stencils)

    def _statement(self, name: str, statement: str, coarse: bool) -> list[_Item]:
        line, _, block = statement.partition("\n")
        first, second, *rest = _MODIFIER.sub("", line).split()
        numbers = [_numbers(word) for word in rest]
        items: list[_Item]
        if first in MOTIONS:
            x, y, z = point(_numbers(second)).tolist()
            inner = self._read(name, re.sub(r"(?m)^ +", "", block), coarse) if block else []
            solids = tuple(item for item in inner if isinstance(item, Solid))
            items = [Joint(first, (x, y, z), numbers[0][0] if numbers else 0.0, solids)]
        elif first == "use":
            if (second, coarse) not in self._parts:
                self._parts[second, coarse] = self._read(
                    second, self.tables["parts"][second], coarse
                )
            place, scale = numbers + [(0.0,), (1.0,)][len(numbers) :]
            matrix = np.diag(triple(scale))
            items = [item.moved(matrix, point(place)) for item in self._parts[second, coarse]]
        else:
            colours_of(first)
            if second in VIEWS:
                items = [stencil(first, second, *numbers)]
            else:
                items = [Solid(first, PRIMITIVES[second](coarse, *numbers))]
        for word, argument in _MODIFIER.findall(line):
            copies = _copies(word, _numbers(argument))
            items = [item.moved(*copy) for copy in copies for item in items]
        return items


def _coats(target: list[Array], stencils: list[Stencil]) -> list[_Item]:
    """A part that is nothing but paint keeps its stencils, for wherever it is used."""
    return [*painted(np.concatenate(target), stencils)] if target and stencils else [*stencils]


def _numbers(word: str) -> Numbers:
    return tuple(map(float, word.split(",")))


def _copies(modifier: str, numbers: Numbers) -> list[tuple[Array, Array]]:
    """The matrix and the offset of each copy that a modifier makes."""
    match modifier:
        case "at":
            return [(_SAME, point(numbers))]
        case "scale":
            return [(np.diag(triple(numbers)), _HERE)]
        case "turn":
            return [(rotations(np.radians([point(numbers)]))[0], _HERE)]
        case "pair":
            offset = np.array([0.0, 0.0, numbers[0]])
            return [(_SAME, offset), (_MIRROR, -offset)]
        case "ring" | "around":
            turns = np.arange(int(numbers[0])) * 2 * pi / numbers[0]
            axis = (0, 0, 1) if modifier == "ring" else (1, 0, 0)
            return [(matrix, _HERE) for matrix in rotations(np.outer(turns, axis))]
    return [(_SAME, point(numbers) * copy) for copy in range(int(modifier[1:]))]
