"""Where woods grow. The land darkens there, and the forests stand their trees on it."""

from typing import NamedTuple

from viewer.gfx.maths import Array, bilinear, smoothstep
from viewer.picture.climates import CLIMATES
from viewer.picture.land import BUMP_POINTS, bumps

WOODS_SPACING_M = 26.0  # The land's bumps, stretched to this, are the map of the woods.
WOODS_FROM_M = 70.0  # Nearer to the line of flight, the rules say what grows.
WOODS_EDGE = 0.2


class Woods(NamedTuple):
    level: float  # The map must pass this.
    density: float
    tree_line_m: float
    main_trees: tuple[str, str]  # Most stands are of one of these two.

    def at(self, seed: int, x: Array, z: Array) -> tuple[Array, Array]:
        """The chance of a tree, and a noise that picks its species."""
        across, down = (
            (each / WOODS_SPACING_M + woods_shift(seed)) % BUMP_POINTS for each in (x, z)
        )
        wooded, stand = bilinear(bumps(), across, down).T
        return self.density * smoothstep(wooded, self.level, self.level + WOODS_EDGE), stand


def woods_shift(seed: int) -> int:
    return seed % 251


WOODS = {
    name: Woods(level, density, max(CLIMATES[name].snow_line_m, 260), main_trees)
    for name, level, density, main_trees in (
        ("temperate", 0.35, 0.95, ("oak", "spruce")),
        ("tropical", 0.0, 0.95, ("coconut_palm", "tree_fern")),
        ("arctic", 0.6, 0.8, ("spruce", "snow_fir")),
        ("desert", 0.5, 0.1, ("saguaro", "joshua_tree")),
    )
}
