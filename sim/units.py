"""The constants that every rule shares. Lengths are metres, with y up and the sea at y = 0."""

from typing import Final

from sim.rulesets import RULESETS

# New flights use the newest.
RULESET: Final = max(RULESETS)

TICK_RATE: Final = 60
TICK_S: Final = 1.0 / 60.0

# Twice the Earth's: at this scale a true g makes bombs float off the screen before they land.
GRAVITY_MPS2: Final = 20.0

BLUE: Final = 0
RED: Final = 1
NEUTRAL: Final = 2
SIDES: Final = ("blue", "red", "neutral")

# Where a thing is, as bits, so that a weapon can name all that it reaches.
AIR: Final = 1
GROUND: Final = 2
SEA: Final = 4
UNDERSEA: Final = 8

# Ids start at 1.
NOBODY: Final = 0
NEVER: Final = -1
