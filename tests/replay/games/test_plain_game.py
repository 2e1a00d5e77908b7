import enum
import random
import re
import threading
from array import array
from collections import defaultdict, deque
from dataclasses import dataclass
from fractions import Fraction
from pathlib import PurePath

import pygame
import pytest

from replay import PlainGame, Playhead, ReplayError, verify
from tests.support.games import fly, key_presses

UP = pygame.Vector2(0, -1)


class Mood(enum.Enum):
    CALM = 1
    CROSS = 2


@dataclass(slots=True)
class Bee:
    place: pygame.Vector2
    heading: pygame.Vector2
    friend: object = None


class Flower(pygame.sprite.Sprite):
    def __init__(self, *groups):
        super().__init__(*groups)
        self.image = pygame.Surface((4, 4))
        self.rect = pygame.Rect(1, 2, 4, 4)


class Garden(PlainGame):
    tick_rate = 25
    transient = ("lock",)

    def start(self, setup, seed, seats, ruleset):
        self.lock = threading.Lock()
        self.rng = random.Random(seed)
        self.bees = [Bee(pygame.Vector2(n, 0), UP) for n in range(3)]
        self.bees[0].friend, self.bees[1].friend = self.bees[1], self.bees[0]
        self.bees[2].friend = self
        self.flowers = pygame.sprite.Group()
        Flower(self.flowers)
        self.mood, self.trail, self.seen = Mood.CALM, deque(maxlen=3), {"a", "b"}
        self.visits, self.honey, self.soil = defaultdict(int), Fraction(1, 3), array("d", [0.5])
        self.rest = lambda: 0

    def step(self, commands):
        bee = self.rng.choice(self.bees)
        bee.heading = UP
        bee.place += bee.heading * self.rng.random() * commands[0]
        self.trail.append(commands[0])
        self.visits[commands[0] % 3, 0] += 1
        return ()


def garden():
    game = Garden()
    game.start(b"", 1, 1, 1)
    return game


def test_fields_are_named_by_their_paths():
    fields = garden().describe()
    assert fields["bees/0/friend/place/x"] == 1.0
    assert fields["bees/1"] == "-> bees/0/friend"
    assert fields["mood"] == "Mood.CALM"
    assert not any(name.startswith("lock") for name in fields)


CHANGES = [
    "game.rng.random()",
    "game.bees[2].place.x += 1e-12",
    "game.bees[0].friend = None",
    "game.flowers.sprites()[0].rect.w += 1",
    "game.flowers.empty()",
    "game.mood = Mood.CROSS",
    "game.trail.append(0)",
    "game.seen.add('c')",
    "game.visits[0] += 0",
    "game.honey *= 2",
    "game.soil[0] = -0.5",
    "game.newcomer = 1",
]


@pytest.mark.parametrize("change", CHANGES)
def test_any_change_shows_in_the_digest_and_restore_takes_it_back(change):
    game = garden()
    before, saved = game.digests(), game.save()
    for _ in range(2):
        exec(change, globals(), {"game": game})
        assert game.digests() != before
        game.restore(saved)
        assert game.digests() == before


def test_restoring_in_another_game_keeps_references_and_shares_assets():
    first, second = garden(), garden()
    second.restore(first.save())
    assert second.bees[0].friend is second.bees[1]
    assert second.bees[2].friend is second
    assert second.flowers.sprites()[0].image is first.flowers.sprites()[0].image


def test_drawing_changes_no_digest():
    game = garden()
    before = game.digests()
    game.flowers.draw(pygame.Surface((8, 8)))
    assert game.digests() == before


def test_it_records_verifies_and_seeks_at_its_own_tick_rate(path):
    recorder = fly(path, key_presses(120), game=Garden())
    assert verify(path, Garden()).ok
    playhead = Playhead(recorder.recording, Garden())
    for tick in (70, 3, 69, 120):
        playhead.seek(tick)
    assert playhead.game.describe() == recorder.game.describe()
    assert (playhead.divergence, recorder.recording.header.game) == (None, "garden")


def test_what_cannot_be_saved_is_named():
    game = garden()
    game.bees[2].friend = threading.Lock()
    with pytest.raises(ReplayError, match="bees/2/friend is a lock"):
        game.save()


def test_a_sprite_may_have_a_mask_and_the_state_a_pattern():
    game = garden()
    mask = game.flowers.sprites()[0].mask = pygame.Mask((4, 4))
    game.cheat = re.compile("idd?qd")
    before = game.digests()
    game.restore(game.save())
    assert game.flowers.sprites()[0].mask is mask
    assert game.digests() == before
    game.cheat = re.compile("idkfa")
    assert game.digests() != before


@pytest.mark.parametrize("use", [Garden.save, Garden.digests])
def test_a_chain_too_long_to_follow_is_named(use):
    game = garden()
    game.snake = None
    for _ in range(50_000):
        game.snake = [game.snake]
    with pytest.raises(ReplayError, match="snake is too long a chain"):
        use(game)


def test_what_an_object_only_caches_is_no_part_of_the_state():
    game = garden()
    game.level, game.share = PurePath("levels", "one"), Fraction(1, 3)
    before = game.digests()
    assert hash(game.level) and game.level.parts
    assert game.digests() == before
    assert game.describe().items() >= {"level": "levels/one", "share": "Fraction"}.items()
