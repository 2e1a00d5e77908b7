"""Every reference frame, by name. `make frames` draws them all into build/frames for review.

To add one, put a function that returns a surface in a table that is merged here, run
`make frames`, look at the picture, and copy it to images/.
"""

from pathlib import Path

import pygame

from tests.viewer.reference import screens, solid, world
from tests.viewer.reference.compare import IMAGES, difference
from viewer.gfx import compiled

FRAMES = world.FRAMES | solid.FRAMES | screens.FRAMES

if __name__ == "__main__":
    compiled.brushes = None  # As in the tests.
    folder = Path("build/frames")
    folder.mkdir(parents=True, exist_ok=True)
    for name, draw in FRAMES.items():
        surface, path = draw(), folder / f"{name}.png"
        pygame.image.save(surface, path)
        known = (IMAGES / path.name).exists()
        print(f"{path}: {(difference(name, surface) or 'unchanged') if known else 'new'}")
