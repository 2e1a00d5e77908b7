import numpy as np
import pytest
from PIL import Image, ImageDraw

from viewer.draw.sprites.matrix import placed
from viewer.draw.sprites.pillow import fill_polygons, sample, shared_image


@pytest.mark.parametrize("angle", [0.0, 0.4, 2.5])
def test_sampling_matches_the_public_transform(angle):
    pixels = np.random.default_rng(1).integers(0, 256, (20, 30, 4), np.uint8)
    matrix, samples = placed(12, -2, 0.7, 0.7, angle), bytearray(40 * 25 * 4)
    source = shared_image(pixels.data, (30, 20), "RGBA")
    sample(source, matrix, shared_image(samples, (40, 25), "RGBA"))
    assert any(samples)
    assert samples == Image.fromarray(pixels).transform((40, 25), Image.AFFINE, matrix).tobytes()


def test_polygons_match_the_public_pen():
    polygons = [[1.0, 1.0, 25.0, 4.0, 9.0, 30.0], [-5.0, 12.0, 40.0, 15.0, 40.0, 17.0]]
    mask, expected = bytearray(30 * 20), Image.new("L", (30, 20))
    fill_polygons(shared_image(mask, (30, 20), "L"), polygons)
    for corners in polygons:
        ImageDraw.Draw(expected).polygon(corners, 1)
    assert mask == expected.tobytes()
