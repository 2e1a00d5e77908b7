"""Reads the art files. docs/art.md describes their format."""

import re
import tomllib
from collections import Counter
from itertools import accumulate
from math import radians
from pathlib import Path
from typing import Any

import numpy as np

from sim.setup.models import Model
from sim.units import SIDES
from viewer.flat.sprites.materials import CLEAR, Materials
from viewer.flat.sprites.matrix import placed
from viewer.flat.sprites.motions import MOTIONS
from viewer.flat.sprites.primitives import PRIMITIVES, THIN_PRIMITIVES, Corner
from viewer.flat.sprites.shapes import ArtFinish, ArtLayer, ArtShape, Drawing, Part
from viewer.picture.materials import material_groups

DATA = Path(__file__).parent / "data"

_FINISHES = {finish.value: finish for finish in ArtFinish}
_COLOUR = re.compile(r"(?:(\w+):)?([a-z_]+)(\+*|-*)")
_REPEAT = re.compile(r"x\d+")

# Paint that has no colour of its own, with its tone.
_TONES = {"seam": -2.0, "shade": -1.0, "shine": 1.0}


class ArtError(ValueError):
    """A line of art that cannot be read."""


class ArtLibrary:
    """Every drawing and shared part. Each is read when it is first asked for."""

    def __init__(self, folder: Path = DATA) -> None:
        self._tables: dict[str, dict[str, Any]] = {}
        for path in sorted(folder.glob("*.toml")):
            for name, table in tomllib.loads(path.read_text("utf-8")).items():
                self._tables.setdefault(name, {}).update(table)
        self.materials = Materials(material_groups())
        self._shared: dict[str, str] = self._tables.pop("parts")
        self._parts: dict[tuple[str, str], Part] = {}
        self._drawings: dict[tuple[str, str], Drawing] = {}

    def drawing(self, model: Model) -> Drawing:
        """A model's own art, or else the first of its generic type."""
        key = (model.type, model.name)
        if key not in self._drawings:
            tables = self._tables[model.type]
            name = model.name if model.name in tables else next(iter(tables))
            self._drawings[key] = self._read_drawing(name, tables[name])
        return self._drawings[key]

    def part(self, name: str) -> Part:
        """A shared part."""
        return self._part(name, {})

    def _part(self, name: str, own: dict[str, Any]) -> Part:
        text, scope = (own[name], own) if name in own else (self._shared[name], {})
        key = (scope.get("shapes", ""), name)
        if key not in self._parts:
            layers = self._layers(name, text, scope)
            if len(layers) != 1:
                raise ArtError(f"{name}: a part holds shapes, and nothing that moves")
            self._parts[key] = layers[0].part
        return self._parts[key]

    def _read_drawing(self, name: str, table: dict[str, Any]) -> Drawing:
        layers = self._layers(name, table["shapes"], table)
        carried = self._part("carried", table) if "carried" in table else layers[-1].part
        length_m, height_m = table["size"]
        return Drawing(length_m, height_m, layers, carried)

    def _layers(self, name: str, text: str, own: dict[str, Any]) -> list[ArtLayer]:
        """Each moving part is a layer, and so is each run of shapes between them."""
        layers: list[ArtLayer] = []
        run: list[ArtShape] = []
        counts = Counter[str]()
        for line in text.splitlines():
            words = line.partition("#")[0].split()
            try:
                if words and words[0] in MOTIONS:
                    layers += self._still(run)
                    run = []
                    layers.append(self._layer(words, own, counts))
                elif words:
                    run += self._repeated(words, own)
            except KeyError as error:
                raise ArtError(f"{name}: {error} is unknown in: {line}") from error
            except ArtError:
                raise
            except (ValueError, TypeError, IndexError) as error:
                raise ArtError(f"{name}: cannot read: {line} ({error})") from error
        return layers + self._still(run)

    def _still(self, shapes: list[ArtShape]) -> list[ArtLayer]:
        if not shapes:
            return []
        solid = [shape for shape in shapes if shape.finish is not ArtFinish.PAINT] or shapes
        points = np.concatenate([shape.points for shape in solid])
        box = np.array([points.real.min(), points.imag.min(), points.real.max(), points.imag.max()])
        glows = all(self.materials.glowing[shape.material or CLEAR] for shape in solid)
        shines = any(self.materials.shining[shape.material or CLEAR] for shape in shapes)
        return [ArtLayer("still", Part(shapes, tuple(box.tolist()), glows, shines))]

    def _layer(self, words: list[str], own: dict[str, Any], counts: Counter[str]) -> ArtLayer:
        motion, part, *place = words
        number = counts["aim"] - 1 if motion == "traverse" else counts[motion]
        counts[motion] += 1
        return ArtLayer(motion, self._part(part, own), *_place(place), number=number)

    def _repeated(self, words: list[str], own: dict[str, Any]) -> list[ArtShape]:
        if len(words) < 3 or not _REPEAT.fullmatch(words[-2]):
            return self._shapes(words, own)
        shapes, step = self._repeated(words[:-2], own), _point(words[-1])
        steps = [step * copy for copy in range(int(words[-2][1:]))]
        return [shape.moved(placed(at.real, at.imag)) for at in steps for shape in shapes]

    def _shapes(self, words: list[str], own: dict[str, Any]) -> list[ArtShape]:
        first, *rest = words
        if first == "use":
            matrix = placed(*_place(rest[1:]))
            return [shape.moved(matrix) for shape in self._part(rest[0], own).shapes]

        match = _COLOUR.fullmatch(first)
        if match is None:
            raise KeyError(first)
        side, colour, signs = match.groups()
        finish = ArtFinish.PLAIN if rest[0] in THIN_PRIMITIVES else ArtFinish.PANEL
        if rest[0] in _FINISHES:
            finish = _FINISHES[rest.pop(0)]
        tone = float(signs.count("+") - signs.count("-"))
        material = None
        if colour in _TONES:
            tone, finish = tone + _TONES[colour], ArtFinish.PAINT
        else:
            material = self.materials.numbers[colour]
        wearer = SIDES.index(side) if side else None
        shapes = []
        for polygons, lighter in PRIMITIVES[rest[0]](*map(_point, rest[1:])):
            points, ends = np.concatenate(polygons), list(accumulate(map(len, polygons)))
            shapes.append(ArtShape(points, ends, material, tone + lighter, finish, wearer))
        return shapes


def _point(word: str) -> complex:
    kind = Corner if word.endswith("*") else complex
    return kind(*map(float, word.removesuffix("*").split(",")))


def _place(words: list[str]) -> tuple[float, float, float, float, float]:
    """Reads `x,y [scale | wide,tall] [degrees]`."""
    at, size, turn = map(_point, words + ["0,0", "1", "0"][len(words) :])
    return at.real, at.imag, size.real, size.imag or abs(size.real), radians(turn.real)
