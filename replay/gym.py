"""Records a Gymnasium environment's episodes, and plays them again. Only this needs gymnasium."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from hashlib import sha256
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import Any, SupportsFloat

from replay import limits
from replay.errors import ReplayError, reason
from replay.games.objects import Walk
from replay.games.packing import pack, unpack
from replay.record.recorder import Recorder
from replay.recording import StrPath

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("replay.gym needs gymnasium: pip install gymnasium") from error

__all__ = ["Episode", "RecordEpisodes"]

Env = gymnasium.Env[Any, Any]
Step = tuple[Any, SupportsFloat, bool, bool, dict[str, Any]]

_USUAL_TICK_RATE = 30
_MAX_LISTED_NUMBERS = 64
_RENDERING_WRAPPERS = ("HumanRendering", "RenderCollection")


class Episode:
    """An environment as a game. `env` is its id, or a function that makes it.

    A tick is one step, and its one event is what that step returned. Many environments cannot be
    copied, and some lose their state in silence when they are, so a seek replays from the reset.
    """

    ruleset = 1
    subsystems = ("observations", "rewards")
    copyable = False

    def __init__(self, env: str | Callable[[], Env]) -> None:
        self._id = env if isinstance(env, str) else None
        self._options: Mapping[str, Any] = {}  # What `gymnasium.make` was given.
        self.env = self._make() if isinstance(env, str) else env()
        self.name = self.env.spec.id if self.env.spec else type(self.env.unwrapped).__name__

    @property
    def tick_rate(self) -> int:
        rate = self.env.metadata.get("render_fps") or _USUAL_TICK_RATE
        return max(1, min(round(float(rate)), limits.MAX_TICK_RATE))

    def start(self, setup: bytes, seed: int, seats: int, ruleset: int) -> None:
        try:
            fields = json.loads(setup)
            options, reset, custom = dict(fields["make"]), fields["reset"], fields["custom"]
        except (ValueError, TypeError, KeyError, RecursionError):
            raise ReplayError("its setup is not that of an episode") from None
        if self._id and custom:
            raise ReplayError(
                f"its id alone does not make this environment, because of {custom}; "
                "give Episode a function that makes it"
            )
        if self._id and options != self._options:
            self._options = options
            self.env = self._make()
        self.observation, self.info = self.env.reset(seed=seed, options=reset)
        self.total_reward, self.terminated, self.truncated = 0.0, False, False
        self._observations = sha256(ascii(self._describe_observation()).encode())
        self._rewards = sha256()

    def apply(self, edit: bytes) -> None:
        raise ReplayError(f"{self.name} takes no edits")

    def step(self, commands: Sequence[int]) -> Sequence[Step]:
        result = self.env.step(commands[0] if _is_discrete(self.env) else unpack(commands[0]))
        self.observation, reward, terminated, truncated, self.info = result
        self.terminated, self.truncated = bool(terminated), bool(truncated)
        self.total_reward += float(reward)
        self._observations.update(ascii(self._describe_observation()).encode())
        self._rewards.update(ascii((float(reward), self.terminated, self.truncated)).encode())
        return [result]

    def digests(self) -> Sequence[bytes]:
        """Of every step so far, since an environment's inner state cannot be seen."""
        return [self._observations.digest(), self._rewards.digest()]

    def save(self) -> Any:
        raise ReplayError(f"{self.name} cannot be saved")

    def restore(self, saved: Any) -> None:
        raise ReplayError(f"{self.name} cannot be restored")

    def describe(self) -> Mapping[str, object]:
        return {**self._describe_observation(), **self.summary()}

    def summary(self) -> Mapping[str, Any]:
        outcome = "terminated" if self.terminated else "truncated" if self.truncated else None
        finite = abs(self.total_reward) < float("inf")
        return {"outcome": outcome, "return": self.total_reward if finite else None}

    @cached_property
    def size(self) -> tuple[int, int]:
        height, width = self._render().shape[:2]
        return width, height

    def draw(self, surface: Any) -> None:
        picture = import_module("pygame.surfarray").make_surface(self._render().swapaxes(0, 1))
        surface.blit(picture, (0, 0))

    def _render(self) -> Any:
        if self.env.render_mode != "rgb_array":
            raise ReplayError(f"{self.name} cannot be shown: its render mode is not rgb_array")
        try:
            return self.env.render()
        except gymnasium.error.Error as error:
            raise ReplayError(f"{self.name} cannot be shown: {error}") from error

    def _make(self) -> Env:
        assert self._id is not None
        options = dict(self._options)
        try:
            env = gymnasium.make(self._id, **options)
            if "rgb_array" in env.metadata.get("render_modes", ()):
                env = gymnasium.make(self._id, **{**options, "render_mode": "rgb_array"})
        except Exception as error:
            raise ReplayError(f"cannot make {self._id}: {reason(error)}") from error
        return env

    def _describe_observation(self) -> Mapping[str, object]:
        return Walk(self, 1, copyable=False).describe({"observation": _plain(self.observation)})


class RecordEpisodes(gymnasium.Wrapper[Any, Any, Any, Any]):
    """Writes each episode to a file in `folder`, or those for whose number the trigger is true.

    A replay starts from a seed, so a reset that is given none draws one from the environment's
    own generator. `paths` lists the finished files.
    """

    def __init__(
        self, env: Env, folder: StrPath, episode_trigger: Callable[[int], bool] | None = None
    ) -> None:
        super().__init__(env)
        self.paths: list[Path] = []
        self._folder = Path(folder)
        self._trigger = episode_trigger
        self._numbers = count()
        self._episode = Episode(lambda: env)
        self._recorder: Recorder | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        self._finish()
        number = next(self._numbers)
        if seed is None:  # Also when not recording, so that the trigger changes no episode.
            seed = int(self.env.np_random.integers(2**31))
        if self._trigger and not self._trigger(number):
            return self.env.reset(seed=seed, options=options)
        name = re.sub(r"[^\w.-]", "-", self._episode.name)
        self._folder.mkdir(parents=True, exist_ok=True)
        self._recorder = Recorder(
            self._episode,
            self._folder / f"{name}-episode-{number}.a22",
            setup=_setup(self.env, options),
            seed=seed,
            title=f"{self._episode.name}, episode {number}",
            renumber=True,
        )
        return self._episode.observation, self._episode.info

    def step(self, action: Any) -> Step:
        if self._recorder is None:
            return self.env.step(action)
        command = action if _is_discrete(self.env) else pack(action)
        try:
            result: Step = self._recorder.step([command])[0]
        except Exception:
            if self._recorder.recording.ticks > self._recorder.tick:  # The environment raised.
                self._finish()
            raise
        if result[2] or result[3]:
            self._finish()
        return result

    def close(self) -> None:
        try:
            self._finish()
        finally:
            self.env.close()

    def _finish(self) -> None:
        if recorder := self._recorder:
            self._recorder = None
            recorder.close()
            self.paths.append(recorder.path)


def _is_discrete(env: Env) -> bool:
    return isinstance(env.action_space, gymnasium.spaces.Discrete)


def _setup(env: Env, reset_options: dict[str, Any] | None) -> bytes:
    """`custom` says why `gymnasium.make` could not make the environment again, if it could not."""
    make: dict[str, Any] = {}
    custom = "having no id"
    if spec := env.spec:
        wrappers = [each.name for each in spec.additional_wrappers]
        custom = ", ".join(name for name in wrappers if name not in _RENDERING_WRAPPERS)
        make = {**spec.kwargs, "max_episode_steps": spec.max_episode_steps or -1}
        make.pop("render_mode", None)
    try:
        json.dumps(make)
    except (TypeError, ValueError):
        make, custom = {}, "arguments that are not JSON"
    try:
        return json.dumps({"make": make, "reset": reset_options, "custom": custom}).encode()
    except (TypeError, ValueError) as error:
        raise ReplayError(f"cannot record: the options of reset must be JSON: {error}") from None


def _plain(observation: Any) -> object:
    """Arrays as their numbers, or their bytes if large: numpy's pickles differ between versions."""
    if isinstance(observation, Mapping):
        return {key: _plain(part) for key, part in observation.items()}
    if isinstance(observation, list | tuple):
        return [_plain(part) for part in observation]
    if hasattr(observation, "tobytes") and hasattr(observation, "size"):
        listed = observation.size <= _MAX_LISTED_NUMBERS
        return observation.tolist() if listed else observation.tobytes()
    return observation
