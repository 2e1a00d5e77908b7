import numpy as np
from pygame import SRCALPHA, Surface

from viewer.gfx.textures import Textures

TILE_BYTES = 100 * 100 * 4


def tile():
    return Surface((100, 100), SRCALPHA)


def test_a_texture_is_made_once():
    textures = Textures()
    assert textures.get("a", tile) is textures.get("a", tile)


def test_the_least_recently_used_texture_goes_first():
    textures = Textures(int(2.5 * TILE_BYTES))
    first, second = textures.get("first", tile), textures.get("second", tile)
    textures.get("first", tile)
    textures.get("third", tile)
    assert textures.get("first", tile) is first
    assert textures.get("second", tile) is not second


def test_a_flood_of_large_quick_textures_evicts_no_slow_one():
    textures = Textures(10 * TILE_BYTES)
    slow = textures.get("slow", tile)
    assert len(textures.get_each("puffs", range(30), lambda _: tile())) == 30
    assert textures.get("slow", tile) is slow
    assert textures.used_bytes <= textures.budget_bytes


def test_arrays_and_tuples_count_towards_the_budget():
    textures = Textures(10 * TILE_BYTES)
    for number in range(30):
        textures.get(number, lambda: (tile(), np.zeros(TILE_BYTES, "u1"), 3))
        assert textures.used_bytes <= textures.budget_bytes
    assert len(textures) == 4


def test_a_texture_larger_than_the_budget_is_returned_but_evicts_nothing():
    textures = Textures(2 * TILE_BYTES)
    small = textures.get("small", tile)
    assert textures.get("huge", lambda: Surface((500, 500), SRCALPHA)).get_width() == 500
    assert textures.get("small", tile) is small
