"""Bounds on a setup and on a running world, so that no file can make a tick cost without end."""

from typing import Final

MAX_SEATS: Final = 8
MAX_TERRAIN_POINTS: Final = 100_000
MAX_INACTIVE: Final = 20_000
MAX_COMBATANTS: Final = 1_000

# Past this many active things, new shots and chunks are not made.
MAX_ACTIVE: Final = 6_000

# An endless battle would otherwise heap up wrecks for ever.
MAX_WRECKS_PER_BLOCK: Final = 8

MAX_MODELS: Final = 1_000
MAX_PYLONS: Final = 7
MAX_STORES: Final = 15
MAX_ROUTE_POINTS: Final = 32
MAX_OBJECTIVES: Final = 32
MAX_TEXT_CHARS: Final = 4_000
MAX_NAME_CHARS: Final = 60

# A script has no loops, so its size bounds its work in a tick.
MAX_SCRIPT_CHARS: Final = 60_000
MAX_SCRIPT_TERMS: Final = 1_000
MAX_CONDITION_DEPTH: Final = 20
MAX_COUNT: Final = 1_000_000_000

MAX_CHUNKS_PER_EDIT: Final = 32
MAX_POINTS_PER_EDIT: Final = 2048

# A file that is wrong throughout should not be answered with a million messages.
MAX_FAULTS: Final = 100

LOWEST_GROUND_M: Final = -150.0
HIGHEST_GROUND_M: Final = 600.0
HIGHEST_PLACE_M: Final = 2_000.0
FARTHEST_M: Final = 200_000.0
