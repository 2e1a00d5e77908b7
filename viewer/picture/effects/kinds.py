"""The kinds of particle: the shape of each, and its colours over its life."""

from dataclasses import dataclass
from enum import Enum

import numpy as np

from viewer.gfx.colours import blend, gradient, rgb
from viewer.gfx.maths import Array
from viewer.picture.climates import Climate


class ParticleShape(Enum):
    BILLOW = "billow"  # A lumpy ball, lit from above.
    PLUME = "plume"  # A ragged blot.
    WISP = "wisp"  # A soft smudge.
    FIREBALL = "fireball"  # A lumpy ball, lit from within.
    TONGUE = "tongue"  # A flame.
    GLOW = "glow"  # Light, which adds to what is behind it.
    STAR = "star"  # A point of light with rays.
    CLOD = "clod"
    FROTH = "froth"  # A low heap of foam.
    BUBBLE = "bubble"
    STREAK = "streak"  # A line along its own path; the radius is half its width.
    RING = "ring"


@dataclass(frozen=True)
class ParticleKind:
    """`colours` has "lit/shade" pairs from birth to death; with none it is the climate's earth."""

    shape: ParticleShape
    colours: str = ""
    shines: bool = False  # It gives its own light, so night does not dim it.
    holds: float = 0.25  # The share of its life before it starts to fade.
    nocturnal: bool = False  # It shows only in the dark.

    @property
    def tones(self) -> int:
        """How many steps its colours take."""
        return 3 * max(len(self.colours.split()) - 1, 0) + 1

    def colours_at(self, tone: int, climate: Climate) -> Array:
        """Its lit colour and its shade."""
        if not self.colours:
            dust = blend(climate.sand, climate.soil, 0.35)
            base = dust if self.shape is ParticleShape.WISP else blend(climate.soil, dust, 0.2)
            return np.array([base * 1.15, base * 0.66])
        pairs = [np.hstack([*map(rgb, pair.split("/"))]) for pair in self.colours.split()]
        return gradient(tone / 3, np.arange(len(pairs)), pairs).reshape(2, 3)


_FIRE = "fffff0/ffe070 fff0a0/ff9c24 ffc440/e8541a f07424/8c2c1c 6c3426/302424"
_FUEL = "fff4b0/ffb030 ffc438/f0601a ff8424/b02c14 b83c18/481c18 40241e/1c1618"
_FLAME = "ffe890/f06814 ffc440/e04c10 ff8c24/b83010 b83c18/601c14"
_WHITE_HEAT = "ffffff/cfe8ff fffce8/ffd080 ffc070/c86840"
_SPARK = "fffce0/fffce0 ffd050/ffd050 ff7020/ff7020"

PARTICLE_KINDS = {
    "soot": ParticleKind(ParticleShape.BILLOW, "625c60/25232b"),
    "smoke": ParticleKind(ParticleShape.BILLOW, "a8a4a4/55545e"),
    "steam": ParticleKind(ParticleShape.BILLOW, "ffffff/b9c6d6", holds=0.1),
    "spray": ParticleKind(ParticleShape.PLUME, "ffffff/c4e2ee", holds=0.5),
    "vapour": ParticleKind(ParticleShape.PLUME, "ffffff/e0e6ee", holds=0.1),
    "smut": ParticleKind(ParticleShape.PLUME, "4a464c/222026"),
    "dirt": ParticleKind(ParticleShape.PLUME, holds=0.55),
    "earth": ParticleKind(ParticleShape.BILLOW, holds=0.55),
    "dust": ParticleKind(ParticleShape.WISP),
    "mist": ParticleKind(ParticleShape.WISP, "fafcff/d4dee8", holds=0.1),
    "fumes": ParticleKind(ParticleShape.WISP, "55525a/2c2a32", holds=0.15),
    "foam": ParticleKind(ParticleShape.FROTH, "ffffff/bfe0ea"),
    "bubble": ParticleKind(ParticleShape.BUBBLE, "e8faff/a8d8e8", holds=0.5),
    "clod": ParticleKind(ParticleShape.CLOD, holds=0.85),
    "shard": ParticleKind(ParticleShape.CLOD, "6a6a72/202026", holds=0.85),
    "drop": ParticleKind(ParticleShape.STREAK, "f4fbff/f4fbff", holds=0.6),
    "shock": ParticleKind(ParticleShape.RING, "ffffff/ffffff", shines=True, holds=0.0),
    "fire": ParticleKind(ParticleShape.FIREBALL, _FIRE, shines=True, holds=0.7),
    "fuel": ParticleKind(ParticleShape.FIREBALL, _FUEL, shines=True, holds=0.7),
    "white_heat": ParticleKind(ParticleShape.FIREBALL, _WHITE_HEAT, shines=True, holds=0.5),
    "flame": ParticleKind(ParticleShape.TONGUE, _FLAME, shines=True, holds=0.55),
    "spark": ParticleKind(ParticleShape.STREAK, _SPARK, shines=True, holds=0.6),
    "flash": ParticleKind(ParticleShape.STAR, "fffff4/ffc860", shines=True, holds=0.3),
    "glint": ParticleKind(ParticleShape.STAR, "ffffff/90e8ff", shines=True, holds=0.4),
    "glow": ParticleKind(ParticleShape.GLOW, "ffc070/ff6820", shines=True, holds=0.1),
    "firelight": ParticleKind(ParticleShape.GLOW, "ffc070/ff6820", True, 0.1, nocturnal=True),
}
KIND_LIST = tuple(PARTICLE_KINDS.values())  # A particle's `kind` is an index into this.


def has_shape(*shapes: ParticleShape) -> Array:
    """A mask that can be indexed by kind."""
    return np.array([kind.shape in shapes for kind in KIND_LIST])
