"""Makes the height images that ship with the game: `python make_heights.py FOLDER`."""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Grid = NDArray[np.float64]

SIDE = 96
Y, X = np.mgrid[-1 : 1 : SIDE * 1j, -1 : 1 : SIDE * 1j]


def noise(seed: int, cells: int, ridged: bool = False) -> Grid:
    """Four octaves of smooth noise, from 0 to 1."""
    rng, total = np.random.default_rng(seed), np.zeros((SIDE, SIDE))
    for octave in range(4):
        knots = Image.fromarray(rng.random((cells << octave,) * 2, dtype=np.float32))
        layer = np.asarray(knots.resize((SIDE, SIDE), Image.Resampling.BICUBIC))
        total += (1 - abs(2 * layer - 1) if ridged else layer) * 0.45**octave
    scaled: Grid = (total - total.min()) / np.ptp(total)
    return scaled


def bump(distance: Grid) -> Grid:
    return np.exp(-np.square(distance))


def volcano() -> Grid:
    out = np.hypot(X - 0.15, Y) + 0.1 * (noise(1, 5) - 0.5)
    cone = 1.45 * np.exp(-out * 2.4) - 0.2 - 0.8 * bump(out / 0.14)
    gullies = 0.2 * (noise(2, 8, ridged=True) - 0.5) * bump((out - 0.4) / 0.4)
    heights: Grid = cone + gullies
    return heights


def archipelago() -> Grid:
    return (noise(14, 7) * 1.35 - 0.2) * bump(np.hypot(X, Y) ** 3 / 1.3) - 0.33


def canyon() -> Grid:
    river = abs(Y - 0.38 * np.sin(X * 5.5) + 0.35 * (noise(4, 5) - 0.5))
    rise = np.clip(river * 2.6 - 0.12, 0, 1) * 3
    terraces: Grid = (rise - np.sin(rise * 2 * np.pi) / (2.2 * np.pi)) / 3
    return terraces * (0.5 + 0.2 * noise(5, 4))


def fjords() -> Grid:
    inland = np.clip((X + 0.85) * 1.1, 0, 1)
    valleys = noise(6, 4, ridged=True) ** 2
    heights: Grid = inland * (1.05 - 1.1 * valleys) * (0.7 + 0.4 * noise(7, 8, ridged=True))
    return heights - 0.07


if __name__ == "__main__":
    for make in (volcano, archipelago, canyon, fjords):
        samples = np.rint(make().clip(0, 1) * 65_535).astype(np.uint16)
        Image.fromarray(samples).save(Path(sys.argv[1], f"{make.__name__}.png"), optimize=True)
