"""The colours of each climate, in plain daylight."""

from dataclasses import dataclass

from viewer.gfx.colours import rgb
from viewer.gfx.maths import Array


def _colours(text: str) -> tuple[Array, ...]:
    return tuple(rgb(word) for word in text.split())


@dataclass(frozen=True, eq=False)
class Climate:
    name: str
    air: Array  # What the sky pales towards at the horizon.
    beds: tuple[Array, ...]  # The rock's layers are picked from these.
    soil: Array
    sand: Array
    grass: tuple[Array, ...]  # Low down, and near the snow.
    blades_m: float  # The height of the tallest grass.
    snow_line_m: float
    sea: tuple[Array, ...]  # At the surface, half way down and in the deep.
    ridge: Array
    ridge_snow: float  # The share of the farthest range's height that lies under snow.
    woods_m: float  # The height of the trees on the foothills.
    mesa: float  # How much the far ranges rise in steps, from 0 to 1.


SNOW = rgb("f0f5f8")

CLIMATES = {
    climate.name: climate
    for climate in (
        Climate(
            "temperate",
            air=rgb("d5e8f0"),
            beds=_colours("a98a68 8d7260 bfa27a 7d6c66 9a8570 b08660 6f6263"),
            soil=rgb("5e4232"),
            sand=rgb("e6d09a"),
            grass=_colours("6fae45 7f9c55"),
            blades_m=1.3,
            snow_line_m=340,
            sea=_colours("2f93b4 1a5c8c 0d2a52"),
            ridge=rgb("3c7466"),
            ridge_snow=0.36,
            woods_m=7.0,
            mesa=0.0,
        ),
        Climate(
            "desert",
            air=rgb("f4e3c6"),
            beds=_colours("c9784a e0a56c a85c40 e8c08c b96e4e 8f4f40 d48d58"),
            soil=rgb("b07c4a"),
            sand=rgb("f0d9a4"),
            grass=_colours("e8bf72 dba566"),
            blades_m=0.0,
            snow_line_m=560,
            sea=_colours("2aa5b4 17698c 0e3256"),
            ridge=rgb("d07444"),
            ridge_snow=0.0,
            woods_m=0.0,
            mesa=1.0,
        ),
        Climate(
            "arctic",
            air=rgb("e2edf5"),
            beds=_colours("76808f 5c6678 939aa6 525a6c 8290a2 6c6f7e a3b6c6"),
            soil=rgb("494856"),
            sand=rgb("a4adb6"),
            grass=_colours("d3e2ea dde9f0"),
            blades_m=0.0,
            snow_line_m=14,
            sea=_colours("3c7f9c 204c72 0e2242"),
            ridge=rgb("8ba6c8"),
            ridge_snow=0.68,
            woods_m=6.0,
            mesa=0.0,
        ),
        Climate(
            "tropical",
            air=rgb("d2f0ec"),
            beds=_colours("a8704f 7f5a4c c0946a 66545a 96624a b3825a 5a4c52"),
            soil=rgb("6e3c2a"),
            sand=rgb("f4e7bc"),
            grass=_colours("48b04a 2f8f52"),
            blades_m=1.7,
            snow_line_m=580,
            sea=_colours("1fbcc0 1178a4 0a3468"),
            ridge=rgb("237c6a"),
            ridge_snow=0.0,
            woods_m=4.5,
            mesa=0.0,
        ),
    )
}
