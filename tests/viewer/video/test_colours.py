import numpy as np
import pytest

from viewer.gfx import compiled
from viewer.video.colours import Layout, PlaneConverter

RED, BLUE = 0.2126, 0.0722  # BT.709's shares of luma.


def exact_planes(pixels):
    blue, green, red = np.moveaxis(pixels[..., :3] / 255, 2, 0)
    luma = RED * red + (1 - RED - BLUE) * green + BLUE * blue
    height, width = luma.shape
    chroma = [
        128 + 112 * ((colour - luma) / (1 - share)).reshape(height // 2, 2, -1, 2).mean(axis=(1, 3))
        for colour, share in ((blue, BLUE), (red, RED))
    ]
    return np.concatenate([16 + 219 * luma, *chroma], axis=None).reshape(-1, width)


@pytest.fixture(params=["compiled", "FFmpeg"])
def tolerance(request, monkeypatch):
    if request.param == "compiled":
        request.getfixturevalue("compiled_brushes")
        return 0.51
    monkeypatch.setattr(compiled, "brushes", None)
    return 1.0


@pytest.mark.parametrize("size", [(16, 16), (18, 22), (202, 50)])
def test_the_planes_are_those_of_bt_709(size, tolerance):
    pixels = np.random.default_rng(22).integers(256, size=(*size[::-1], 4), dtype=np.uint8)
    pixels[:4] = np.where(pixels[:2:2, ::2] > 127, 255, 0).repeat(2, axis=1)  # The purest colours.
    planes = Layout.YUV.view(Layout.YUV.allocate(size), size)
    PlaneConverter()(planes, pixels)
    assert np.abs(planes - exact_planes(pixels)).max() <= tolerance


@pytest.mark.parametrize(("shape", "size_bytes"), [((4, 4), 23), ((3, 4), 18), ((4, 3), 18)])
def test_odd_sides_and_planes_of_the_wrong_size_are_refused(compiled_brushes, shape, size_bytes):
    with pytest.raises(ValueError, match="do not agree"):
        compiled_brushes.yuv(np.zeros(size_bytes, np.uint8), np.zeros(shape, np.uint32))
