"""The cache of poses."""

import random
from math import pi

from viewer.flat.sprites import posing
from viewer.flat.sprites.library import ArtLibrary
from viewer.picture.figure import Figure, MovingParts, Wear


def test_a_cached_pose_is_the_one_that_would_be_worked_out_afresh(studio):
    library, rng, models = ArtLibrary(), random.Random(1), studio.catalogue.models
    bomb = studio.catalogue.by_name["bomb_500"]
    for model in models:
        drawing = library.drawing(model)
        for wear in (Wear.CLEAN, Wear.CHARRED) * 4:
            parts = MovingParts(*(rng.uniform(0, 9) for _ in range(8)))
            parts.aims = [rng.uniform(-pi, pi) for _ in range(rng.randrange(4))]
            parts.flame, parts.airbrake = rng.choice([0.0, 0.9]), rng.random() < 0.5
            parts.gear, parts.folded = rng.choices([0.0, 1.0], k=2)
            parts.stores = rng.choices([None, bomb], k=4)
            figure = Figure(model, 0, 0, wear=wear, parts=parts)
            afresh = [run for run, _ in posing._runs(drawing, parts, wear.burnt, library.drawing)]
            assert posing.posed_sprites(drawing, figure, library.drawing) == afresh, model.name
