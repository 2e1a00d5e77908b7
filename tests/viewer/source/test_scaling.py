import pygame
import pytest

from viewer.source.scaling import draw_scaled, fitted


@pytest.mark.parametrize("scale", [1, 2, 3, 2.5, 7.3])
def test_enlarged_pixels_are_blended_only_at_their_seams(scale):
    stripes = pygame.Surface((10, 10), 0, 32)
    stripes.fill("white", (5, 0, 5, 10))
    surface = pygame.Surface((round(10 * scale),) * 2, 0, 32)
    draw_scaled(surface, stripes, fitted(stripes.size, surface.size))
    row = [surface.get_at((x, 3)).r for x in range(surface.width)]
    assert sum(5 < shade < 250 for shade in row) <= (scale == 2.5)
    assert sum(shade > 128 for shade in row) == pytest.approx(5 * scale, abs=1)
