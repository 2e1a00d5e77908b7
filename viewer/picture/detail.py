"""Levels of detail. Exports always use FULL; a slow window may step down."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Detail:
    name: str
    particles: float  # The share of smoke, sparks, rain and snow that is drawn.
    ridges: int
    cloud_distance: float  # Layers farther off than this are left out.
    extras: bool  # Stones and shading in the rock, far waves and glints, and trails of soot.


FULL = Detail("full", particles=1.0, ridges=4, cloud_distance=10, extras=True)
MEDIUM = Detail("medium", particles=0.5, ridges=3, cloud_distance=2, extras=False)
LOW = Detail("low", particles=0.3, ridges=2, cloud_distance=1, extras=False)

# From the best to the quickest.
DETAILS = (FULL, MEDIUM, LOW)
