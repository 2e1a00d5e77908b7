"""What the bits of a command mean: buttons, then a stick, then a choice of store."""

from typing import Final

from mypy_extensions import i64

from sim.intrinsics import as_float, truncated

UP: Final = 1 << 0
DOWN: Final = 1 << 1
FASTER: Final = 1 << 2
SLOWER: Final = 1 << 3
GUN: Final = 1 << 4
RELEASE: Final = 1 << 5
NEXT: Final = 1 << 6
GEAR: Final = 1 << 7
FLARE: Final = 1 << 8
LOADOUT: Final = 1 << 9
TAKEOFF: Final = 1 << 10

BUTTONS: Final = {
    "up": UP,
    "down": DOWN,
    "faster": FASTER,
    "slower": SLOWER,
    "gun": GUN,
    "release": RELEASE,
    "next": NEXT,
    "gear": GEAR,
    "flare": FLARE,
    "loadout": LOADOUT,
    "takeoff": TAKEOFF,
}

STICK_STEPS: Final = 15
_STICK_SHIFT: Final = 11
_STICK_PUSHED: Final = 1 << 15
_PYLON_SHIFT: Final = 16
_STORE_SHIFT: Final = 19

# The rules ignore any higher bit.
COMMAND_MASK: Final = (1 << 23) - 1


def stick(deflection: float) -> i64:
    """The bits for a stick held between -1 (pushed) and 1 (pulled)."""
    steps = truncated(min(abs(deflection), 1.0) * STICK_STEPS + 0.5)
    return (steps << _STICK_SHIFT) | (_STICK_PUSHED if deflection < 0.0 and steps else 0)


def stick_of(command: i64) -> float:
    steps = as_float((command >> _STICK_SHIFT) & STICK_STEPS)
    return (0.0 - steps if command & _STICK_PUSHED else steps) / STICK_STEPS


def fit(pylon: int, store: int) -> int:
    """The bits that hang one of the jet's stores on a pylon. Both count from 1; store 0 is none."""
    return (pylon << _PYLON_SHIFT) | (store << _STORE_SHIFT)


def pylon_of(command: int) -> int:
    return (command >> _PYLON_SHIFT) & 7


def store_of(command: int) -> int:
    return (command >> _STORE_SHIFT) & 15
