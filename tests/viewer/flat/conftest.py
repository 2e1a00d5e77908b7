import numpy as np
import pygame
import pytest

from tools.bench.gallery._coast import CoastScene


@pytest.fixture(scope="session")
def staging():
    return CoastScene()


@pytest.fixture(scope="session")
def photo(staging):
    """Draws a moment, and gives its pixels as [row, column, channel] with the view."""

    def draw(moment, camera, size=(480, 270), **options):
        surface = pygame.Surface(size, 0, 32)
        view = staging.renderer.draw(surface, moment, camera, **options)
        return pygame.surfarray.array3d(surface).swapaxes(0, 1).astype(np.int16), view

    return draw
