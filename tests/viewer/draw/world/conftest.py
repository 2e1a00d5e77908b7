import numpy as np
import pygame
import pytest

from tools.bench.gallery._stage import Stage


@pytest.fixture(scope="session")
def stage():
    return Stage()


@pytest.fixture(scope="session")
def photo(stage):
    """Draws a moment, and gives its pixels as [row, column, channel] with the view."""

    def draw(moment, camera, size=(480, 270), **options):
        surface = pygame.Surface(size, 0, 32)
        view = stage.renderer.draw(surface, moment, camera, **options)
        return pygame.surfarray.array3d(surface).swapaxes(0, 1).astype(np.int16), view

    return draw
