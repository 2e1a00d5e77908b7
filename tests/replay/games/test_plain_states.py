"""States that are hard to save or digest: pictures, large graphs, iterators and physics engines."""

import functools
import itertools
import random
import sys
import threading
from pathlib import Path

import pygame
import pytest

import replay
from replay import PlainGame, Playhead, Recorder, ReplayError
from tests.support.games import fly

pytestmark = pytest.mark.filterwarnings("ignore:Pickle, copy, and deepcopy:DeprecationWarning")

TICKS = [(tick // 7 % 3,) for tick in range(130)]
SEEKS = 100, 3, 99, 98, 130, 0, 64, 65, 130


def started(game):
    Recorder(game, None, seed=1).close()
    return game


def assert_seeks_are_right(new_game, look):
    game = new_game()
    with Recorder(game, None) as recorder:
        seen = [look(game)]
        for commands in TICKS:
            recorder.step(commands)
            seen.append(look(game))
    assert len(set(seen)) > 2
    playhead = Playhead(recorder.recording, new_game())
    for tick in SEEKS:
        playhead.index(0)
        playhead.seek(tick)
        assert look(playhead.game) == seen[tick], tick
    assert (playhead.divergence, playhead.failure) == (None, None)
    with Recorder.branch(playhead, new_game(), None, tick=50) as branch:
        for commands in TICKS[50:60]:
            branch.step(commands)
        assert (look(branch.game), look(playhead.game)) == (seen[60], seen[50])
    assert replay.verify(branch.recording, new_game())


class Sketch(PlainGame):
    def start(self, setup, seed, seats, ruleset):
        self.paper, self.fade = pygame.Surface((20, 10)), pygame.Surface((2, 2))
        self.corner = pygame.Surface((30, 30), 0, 8).subsurface(10, 20, 20, 10)
        self.rock = pygame.Mask((20, 10), fill=True)
        self.art, self.nothing = pygame.Surface((500, 500)), pygame.Surface((0, 0))
        self.count = 0

    def step(self, commands):
        place = divmod(self.count, 10)
        self.paper.set_at(place, "red")
        self.corner.set_at(place, "white")
        self.rock.set_at(place, 0)
        self.fade.set_alpha(self.count)
        self.count += 1
        return ()


@pytest.mark.parametrize(
    "look",
    [
        lambda game: pygame.image.tobytes(game.paper, "RGB"),
        lambda game: pygame.image.tobytes(game.corner, "RGB"),
        lambda game: game.rock.count(),
        lambda game: game.fade.get_alpha(),
    ],
    ids=["surface", "subsurface", "mask", "alpha"],
)
def test_what_a_game_draws_on_and_keeps_is_right_after_a_seek(look):
    assert_seeks_are_right(Sketch, look)


def test_only_the_pictures_that_change_count_towards_a_saved_state():
    game = started(Sketch())
    noise = random.Random(1).randbytes(1_000_000)
    game.art.get_buffer().write(noise)
    game.save()
    game.step([0])
    assert game.saved_bytes < 2_000
    game.art.set_at((0, 0), "red")
    assert game.saved_bytes > 900_000


class Style:
    def __init__(self):
        self.widths = list(range(40))


class Brick(pygame.sprite.Sprite):
    def __init__(self, style, *groups):
        super().__init__(*groups)
        self.style, self.rect = style, pygame.Rect(0, 0, 4, 4)


STYLE = Style()


class Wall(PlainGame):
    """Large, with one object that many share, and a group made and dropped on every tick."""

    def start(self, setup, seed, seats, ruleset):
        self.bricks = pygame.sprite.Group()
        self.crowd = {Brick(STYLE, self.bricks)}
        for _ in range(90):
            Brick(STYLE, self.bricks)
        self.rng = random.Random(seed)

    def step(self, commands):
        brick = self.rng.choice(self.bricks.sprites())
        brick.rect.x += commands[0]
        brick.style = STYLE
        pygame.sprite.Group(self.bricks.sprites()[:3])
        return ()


def test_a_shared_object_is_digested_once():
    class Counted:
        visits = 0

        def __getstate__(self):
            Counted.visits += 1
            return {"widths": list(range(40))}

    game = started(Wall())
    game.styles = [Counted()] * 500
    game.digests()
    assert Counted.visits == 1


def test_a_few_sprites_with_many_groups_in_sets_are_described_without_sorting_those():
    game = started(Sketch())
    game.bricks = [Brick(None) for _ in range(3)]
    for _ in range(4):
        pygame.sprite.Group(game.bricks)
    for brick in game.bricks:
        brick._Sprite__g = set(brick.groups())  # As pygame has it; pygame-ce has a dict.
    assert game.describe()["bricks/0/_Sprite__g"] == 4


def test_a_large_state_seeks_and_keeps_its_digest_when_copies_replace_what_was_shared():
    assert_seeks_are_right(Wall, lambda game: game.digests()[0])


@pytest.mark.parametrize(
    "change",
    [
        "game.rng.random()",
        "game.bricks.sprites()[7].rect.h += 1",
        "game.bricks.sprites()[7].style = Style(); game.bricks.sprites()[7].style.widths[3] = 3.0",
        "game.bricks.sprites()[7].add(pygame.sprite.Group())",
        "game.bricks.sprites()[7].owner = game",
        "game.bricks.sprites()[7].kill()",
        "game.crowd.clear()",
    ],
)
def test_any_change_shows_in_a_large_states_digest(change):
    game = started(Wall())
    before, saved = game.digests(), game.save()
    exec(change, globals(), {"game": game})
    assert game.digests() != before
    game.restore(saved)
    assert game.digests() == before


needs_cycles = pytest.mark.skipif(sys.version_info >= (3, 14), reason="a cycle cannot be copied")


class Blinker(PlainGame):
    def start(self, setup, seed, seats, ruleset):
        self.frames, self.frame = itertools.cycle([0, 1, 2, 1, 5, 6, 7]), 0

    def step(self, commands):
        self.frame = next(self.frames)
        return ()


@needs_cycles
def test_a_cycle_is_the_same_state_after_it_has_been_copied():
    with pytest.warns(match="no other process"):
        replay.sync_test(lambda: Blinker(), TICKS[:20])
    assert_seeks_are_right(Blinker, lambda game: (game.frame, game.digests()[0]))


class Mixed(Wall, Blinker):
    name = "mixed"

    def start(self, *arguments):
        Wall.start(self, *arguments)
        Blinker.start(self, *arguments)

    def step(self, commands):
        return Wall.step(self, commands) + Blinker.step(self, commands)


class Wrapper:
    """A game of its own that leaves the work to a PlainGame."""

    def __init__(self):
        self.inner = Mixed()

    def __getattr__(self, name):
        return getattr(self.inner, name)


VERSION_1 = Path(__file__).with_name("digest-version-1.a22")  # `Mixed` on `TICKS`, by 1.0.0.


@needs_cycles
@pytest.mark.parametrize("new_game", [Mixed, Wrapper])
def test_a_recording_with_the_first_digests_verifies_and_branches(new_game):
    game = new_game()
    verdict = replay.verify(VERSION_1, game)
    assert (verdict.status, verdict.digest) == ("ok", replay.open_recording(VERSION_1).digest)
    playhead = Playhead(VERSION_1, new_game())
    for tick in (40, 33, 130):
        playhead.seek(tick)
    assert playhead.divergence is None
    with Recorder.branch(playhead, new_game(), None, tick=70) as branch:
        branch.step([1])
    assert replay.verify(branch.recording, new_game())
    assert replay.verify(fly(None, TICKS[:2], game=game).recording, new_game())


class Levels(PlainGame):
    """It makes a new inner game as it plays, and keeps it in a list."""

    def start(self, setup, seed, seats, ruleset):
        self.levels, self.ticks = [], 0
        self.step([0])

    def step(self, commands):
        if self.ticks % 50 == 0:
            self.levels = [Grid()]
            self.levels[0].start(b"", self.ticks, 1, 1)
        self.ticks += 1
        return self.levels[0].step(commands)

    def digests(self):
        return self.levels[0].digests()


class Grid(PlainGame):
    def start(self, setup, seed, seats, ruleset):
        self.cells = [[seed] * 64 for _ in range(64)]

    def step(self, commands):
        self.cells[0][0] += commands[0]
        return ()


def test_a_game_inside_another_has_the_digests_that_the_first_release_gave_it():
    recording = fly(None, TICKS, game=Levels()).recording
    assert recording.digest == "ba2b078a1464c297c07face359849c7eed105b1caa26d18fee3ccd8f107a98d6"
    assert replay.verify(recording, Levels())


@needs_cycles
def test_diff_sees_past_the_digest_version_but_not_past_a_difference():
    class Shifted(Mixed):
        def step(self, commands):
            return super().step([commands[0] + 1])

    assert replay.diff(VERSION_1, fly(None, TICKS, game=Mixed()).recording, Mixed) is None
    other = fly(None, [*TICKS[:70], (5,)], game=Mixed()).recording
    difference = replay.diff(VERSION_1, other, Mixed)
    assert (difference.kind, difference.tick, difference.state_tick) == ("commands", 70, 71)
    assert replay.diff(VERSION_1, fly(None, TICKS, game=Shifted()).recording, Mixed).kind == "state"


def test_an_object_whose_dict_is_made_on_demand_is_described_the_same_from_the_first():
    game = started(Sketch())
    game.call = functools.partial(len, ())
    assert game.describe()["call/state/3"] == "empty"


@needs_cycles
def test_a_large_state_keeps_its_digest_since_recordings_hold_it():
    digest = fly(None, TICKS, game=Mixed()).recording.digest
    assert digest == "3fafebd97ff6e66dddd9cc08ef2b2b3dcc6693e0cd83fcf495916cdf330038aa"


class Chipmunk(PlainGame):
    def start(self, setup, seed, seats, ruleset):
        import pymunk

        self.space = pymunk.Space()
        self.space.gravity = 0, -30
        self.space.add(pymunk.Segment(self.space.static_body, (-50, 0), (50, 1), 0.5))
        bodies = [pymunk.Body(1, 1) for _ in range(4)]
        self.shapes = [pymunk.Circle(body, 1) for body in bodies]
        for number, shape in enumerate(self.shapes):
            shape.body.position = number / 9, 2 + 2 * number
            self.space.add(shape.body, shape)

    def step(self, commands):
        self.shapes[0].body.apply_impulse_at_local_point((commands[0] / 50, 0))
        self.space.step(1 / 60)
        return ()


class Boxes(PlainGame):
    def start(self, setup, seed, seats, ruleset):
        import Box2D

        self.space = Box2D.b2World()
        self.space.CreateStaticBody().CreatePolygonFixture(box=(50, 1))
        bodies = [self.space.CreateDynamicBody(position=(n / 9, 3 + 2 * n)) for n in range(4)]
        self.shapes = [body.CreatePolygonFixture(box=(0.5, 0.5), density=1) for body in bodies]

    def step(self, commands):
        self.shapes[0].body.ApplyForceToCenter((commands[0], 0), True)
        self.space.Step(1 / 60, 6, 2)
        return ()


@pytest.mark.parametrize(("engine", "new_game"), [("pymunk", Chipmunk), ("Box2D", Boxes)])
def test_a_physics_engine_in_the_state_verifies_and_seeks(engine, new_game):
    pytest.importorskip(engine)
    assert_seeks_are_right(new_game, lambda game: tuple(game.shapes[3].body.position))
    game = started(new_game())
    before = game.digests()
    game.shapes[2].body.angle += 1e-3
    assert game.digests() != before


class Scripted(PlainGame):
    copyable = False

    def start(self, setup, seed, seats, ruleset):
        self.script, self.line = (number**2 for number in itertools.count()), None

    def step(self, commands):
        self.line = next(self.script)
        return ()


class Sometimes(PlainGame):
    """Has digests of its own, and for a while a state that pickle refuses."""

    def start(self, setup, seed, seats, ruleset):
        self.frame, self.lock = 0, None

    def step(self, commands):
        self.frame += 1
        self.lock = threading.Lock() if 20 < self.frame < 99 else None
        return ()

    def digests(self):
        return [bytes([self.frame])]


def test_a_game_that_cannot_be_copied_is_sought_by_playing_from_the_start():
    assert_seeks_are_right(Scripted, lambda game: game.line)
    with pytest.warns(match="no other process"):
        replay.sync_test(lambda: Scripted(), TICKS[:3])


def test_nobody_waits_for_the_index_of_a_game_that_cannot_be_copied():
    playhead = Playhead(fly(None, TICKS, game=Scripted()).recording, Scripted())
    assert playhead.index(0)
    assert (playhead.tick, playhead.indexed) == (0, len(TICKS))


def test_a_game_that_cannot_be_copied_for_a_while_is_sought_from_before_that():
    assert_seeks_are_right(Sometimes, lambda game: game.frame)


def test_a_state_that_cannot_be_copied_is_named_with_the_remedy():
    game = started(Scripted())
    game.copyable = True
    with pytest.raises(ReplayError, match=r"script is a generator.*copyable = False"):
        game.digests()
