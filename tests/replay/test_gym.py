import numpy as np
import pygame
import pytest

import replay
from tests.support.command import a22
from tests.support.films import decode

gymnasium = pytest.importorskip("gymnasium")

from replay.gym import Episode, RecordEpisodes  # noqa: E402


def play(env, episodes=1, options=None):
    """Returns the observations of each episode, from its reset on."""
    env.action_space.seed(1)
    seen = []
    for number in range(episodes):
        seen.append([env.reset(seed=None if number else 7, options=options)[0]])
        over = False
        while not over:
            observation, _, *ends, _ = env.step(env.action_space.sample())
            seen[-1].append(observation)
            over = any(ends)
    return seen


@pytest.mark.parametrize(
    ("env_id", "arguments"),
    [
        ("CartPole-v1", {}),
        ("Pendulum-v1", {"g": 3.7, "max_episode_steps": 50}),
        ("Blackjack-v1", {}),
        ("LunarLander-v3", {"continuous": True, "enable_wind": True}),
    ],
)
def test_every_episode_verifies_and_seeks(tmp_path, env_id, arguments):
    if env_id.startswith("Lunar"):
        pytest.importorskip("Box2D")
    env = RecordEpisodes(gymnasium.make(env_id, **arguments), tmp_path / "episodes")
    seen = play(env, episodes=3)
    assert [path.name for path in env.paths] == [f"{env_id}-episode-{n}.a22" for n in range(3)]
    for path, observations in zip(env.paths, seen, strict=True):
        assert replay.verify(path, Episode(env_id))
        playhead = replay.Playhead(path, Episode(env_id))
        for tick in (playhead.length // 2, playhead.length, 0, 1):
            playhead.seek(tick)
            assert np.array_equal(playhead.game.observation, observations[tick])
        assert playhead.recording.summary["outcome"] in ("terminated", "truncated")


def test_a_seeded_episode_is_the_one_that_the_bare_environment_plays(tmp_path):
    options = {"low": -0.1, "high": 0.1}
    env = RecordEpisodes(gymnasium.make("CartPole-v1"), tmp_path)
    assert np.array_equal(play(env, 1, options), play(gymnasium.make("CartPole-v1"), 1, options))
    assert replay.verify(env.paths[0], Episode("CartPole-v1"))


def test_the_trigger_chooses_episodes_and_a_second_run_overwrites_none(tmp_path):
    for _ in range(2):
        env = RecordEpisodes(gymnasium.make("CartPole-v1"), tmp_path, lambda number: number == 1)
        play(env, episodes=3)
    first, second = sorted(tmp_path.iterdir())
    assert "episode-1" in first.name
    assert replay.diff(first, second, lambda: Episode("CartPole-v1")) is None


def test_an_episode_that_is_cut_short_is_a_whole_recording(tmp_path):
    with RecordEpisodes(gymnasium.make("CartPole-v1"), tmp_path) as env:
        for _ in range(2):
            env.reset()
            env.step(0)
    assert [replay.verify(path, Episode("CartPole-v1")).ticks for path in env.paths] == [1, 1]


def test_a_changed_environment_diverges(tmp_path):
    env = RecordEpisodes(gymnasium.make("CartPole-v1"), tmp_path)
    env.unwrapped.gravity = 9.7
    play(env)
    assert replay.verify(env.paths[0], Episode("CartPole-v1")).status == "diverged"


def test_wrappers_inside_the_recording_need_a_function_that_makes_them(tmp_path):
    def make():
        return gymnasium.wrappers.ClipReward(gymnasium.make("Pendulum-v1"), -1, 1)

    env = RecordEpisodes(make(), tmp_path)
    play(env)
    assert "because of ClipReward" in replay.verify(env.paths[0], Episode("Pendulum-v1")).message
    assert replay.verify(env.paths[0], Episode(make))


def test_an_episode_is_drawn_as_the_environment_renders_it(tmp_path):
    env = RecordEpisodes(gymnasium.make("CartPole-v1", render_mode="rgb_array"), tmp_path)
    play(env)
    playhead = replay.Playhead(env.paths[0], Episode("CartPole-v1"))
    playhead.seek(playhead.length)
    surface = pygame.Surface(playhead.game.size)
    playhead.game.draw(surface)
    assert pygame.image.tobytes(surface, "RGB") == env.render().tobytes()


def test_the_command_line_takes_an_environments_id(tmp_path):
    env = RecordEpisodes(gymnasium.make("CartPole-v1"), tmp_path)
    play(env)
    (path,) = env.paths
    assert a22("verify", path, "--game", "gymnasium:CartPole-v1").code == 0
    assert a22("verify", path, "--game", "gymnasium:Acrobot-v1").code == 2
    assert "cannot make Nothing-v0" in a22("verify", path, "--game", "gymnasium:Nothing-v0").err
    assert a22("export", path, "--game", "gymnasium:CartPole-v1", "--size", "96x64").code == 0
    assert len(decode(path.with_suffix(".mp4")).pictures) > 5
