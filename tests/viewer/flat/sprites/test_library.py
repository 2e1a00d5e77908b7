from collections import Counter
from itertools import combinations

import numpy as np
import pygame
import pytest

from sim.setup.models import THING_TYPES, WEAPON_TYPES, Airframe, Model
from sim.units import BLUE, NEUTRAL, RED
from viewer.flat.sprites.library import ArtError, ArtLibrary


def pixels(picture):
    return np.frombuffer(pygame.image.tobytes(picture, "RGBA"), np.uint8).reshape(-1, 4)


def test_every_model_has_art_of_its_own(studio, painter):
    library = ArtLibrary()
    drawn = {(type, name) for type, models in library._tables.items() for name in models}
    assert {(model.type, model.name) for model in studio.catalogue.models} - drawn == set()
    pictures = [pixels(painter.portrait(m, BLUE, (64, 40))) for m in studio.catalogue.models]
    assert all(picture[:, 3].max() > 200 for picture in pictures)
    assert len({picture.tobytes() for picture in pictures}) == len(pictures)


def test_no_two_trees_share_an_outline(studio, painter):
    trees = [model for model in studio.catalogue.models if model.type == "tree"]
    outlines = {m.name: pixels(painter.portrait(m, NEUTRAL, (64, 64)))[:, 3] > 128 for m in trees}
    assert len(outlines) > 20
    for (one, first), (other, second) in combinations(outlines.items(), 2):
        assert (first & second).sum() / (first | second).sum() < 0.8, (one, other)


def test_blue_is_paler_than_red_on_every_aircraft_and_warship(studio, painter):
    def value(model, side):
        picture = pixels(painter.portrait(model, side, (64, 40)))
        return (picture[picture[:, 3] > 200, :3] @ (0.3, 0.59, 0.11)).mean()

    for model in studio.catalogue.models:
        if isinstance(model, Airframe) or model.type in (
            "helicopter",
            "carrier",
            "warship",
            "tank",
        ):
            assert value(model, BLUE) > 1.25 * value(model, RED), model.name


@pytest.mark.parametrize("type", [*THING_TYPES, *WEAPON_TYPES])
def test_an_unknown_model_draws_as_its_generic_type(studio, type):
    library = ArtLibrary()
    known = [library.drawing(m).length_m for m in studio.catalogue.models if m.type == type]
    assert library.drawing(Model(0, type, "unheard_of")).length_m in known


def test_there_is_a_place_for_every_turret_and_store(studio):
    library = ArtLibrary()
    for model in studio.catalogue.models:
        motions = Counter(layer.motion for layer in library.drawing(model).layers)
        if model.type in ("tank", "flak", "missile_site", "warship", "carrier"):
            assert motions["aim"] == len(model.weapons), model.name
        if model.type == "airplane":
            assert motions["pylon"] >= len(model.loadout), model.name


def test_a_portrait_shows_the_stores_that_it_is_given(studio, painter):
    jet = studio.catalogue.by_name["kestrel"]
    usual = painter.portrait(jet, BLUE, (200, 80))
    assert painter.portrait(jet, BLUE, (200, 80), jet.loadout) is usual
    bare = painter.portrait(jet, BLUE, (200, 80), [None] * 4)
    assert pixels(bare)[:, 3].sum() < pixels(usual)[:, 3].sum()


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("mauve disc 0,0 1", "'mauve' is unknown"),
        ("leaf blob 0,0 1", "'blob' is unknown"),
        ("use nothing 0,0", "'nothing' is unknown"),
        ("leaf disc 0,zero 1", "cannot read"),
        ("leaf disc 0,0", "cannot read"),
    ],
)
def test_a_bad_line_of_art_is_named(tmp_path, line, complaint):
    (tmp_path / "new.toml").write_text(f'[parts]\n[tree.elm]\nsize = [1, 1]\nshapes = "{line}"')
    with pytest.raises(ArtError, match=f"elm: {complaint}.*{line}"):
        ArtLibrary(tmp_path).drawing(Model(0, "tree", "elm"))
