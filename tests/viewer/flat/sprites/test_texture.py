import numpy as np
import pygame
import pytest

from viewer.flat.sprites.matrix import IDENTITY, placed
from viewer.flat.sprites.texture import SpriteTexture
from viewer.gfx.scaled import MARGIN


@pytest.mark.parametrize("texel_pixels", [0.5, 0.2, 0.09, 0.03])
def test_a_sliver_leaves_a_trace_of_its_own_colour_and_no_other(texel_pixels):
    pixels = np.zeros((2 * MARGIN + 1, 2 * MARGIN + 40, 4), np.uint8)
    pixels[MARGIN, MARGIN:-MARGIN] = (0, 255, 0, 255)
    surface = pygame.Surface((50, 30), pygame.SRCALPHA)
    SpriteTexture(pixels, IDENTITY).blit_upright(surface, placed(5.3, 5.3, 0.5, texel_pixels))
    red, green, blue = pygame.surfarray.array3d(surface).max(axis=(0, 1))
    assert (red, blue) == (0, 0)
    assert 0 < green < 255 * texel_pixels + 20
