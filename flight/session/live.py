"""A flight in progress: commands go in, and are recorded, stepped and noted in the history."""

import json
import math
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Self

from flight.files.folders import has_automatic_name
from flight.files.tomlfile import listed_tables
from flight.game import Angels22, encode
from flight.missions.mission import Mission, with_jet
from flight.session.history import History
from flight.session.history_writer import append_step
from flight.session.moment import Moment
from flight.session.playback import Playback
from flight.session.score import score_summary
from flight.terrain.relief import Relief
from replay import Recorder
from replay.record.recorder import OnWarning
from sim.events import Event, Kind
from sim.scene import Scene
from sim.setup.reader import Setup
from sim.units import TICK_RATE

# A flight runs on this long once it is decided, so that its last moment plays out.
ENDING_TICKS = 4 * TICK_RATE


class Flight:
    """Use it as a context manager. With no path, the recording stays in memory."""

    def __init__(
        self,
        mission: Mission,
        seed: int,
        path: Path | None,
        *,
        jet: str | None = None,
        loadout: Sequence[str | None] | None = None,
        seats: int = 1,
        climate: str | None = None,
        weather: Mapping[str, float] | None = None,
        overwrite: bool = False,
        on_warning: OnWarning | None = None,
    ) -> None:
        setup = mission.setup(
            seed, jet=jet, loadout=loadout, seats=seats, climate=climate, weather=weather
        )
        game = Angels22()
        recorder = Recorder(
            game,
            path,
            setup=setup,
            seed=seed,
            seats=seats,
            title=mission.name,
            attachment=mission.attachment(),
            overwrite=overwrite,
            renumber=has_automatic_name(path),
            on_warning=on_warning or _ignore_warning,
        )
        self._begin(game, recorder, History())

    @classmethod
    def branch(
        cls, playback: Playback, tick: int, path: Path | None, on_warning: OnWarning | None = None
    ) -> Self:
        """A new flight that is the same as a recorded one up to `tick`."""
        game = Angels22()
        warn = on_warning or _ignore_warning
        recorder = Recorder.branch(
            playback.playhead,
            game,
            path,
            tick=tick,
            renumber=has_automatic_name(path),
            on_warning=warn,
        )
        flight = cls.__new__(cls)
        flight._begin(game, recorder, playback.history.copy(tick))
        return flight

    @classmethod
    def rematch(
        cls, rival: Playback, path: Path | None, jet: str | None = None, overwrite: bool = False
    ) -> Self:
        """A new flight from a recording's own setup, seed and rules, in its jet or another."""
        game, header = Angels22(), rival.recording.header
        game.ruleset = header.ruleset
        recorder = Recorder(
            game,
            path,
            setup=_setup_with_jet(header.setup, jet) if jet else header.setup,
            seed=header.seed,
            seats=header.seats,
            title=rival.setup.name,
            attachment=header.attachment,
            overwrite=overwrite,
            renumber=has_automatic_name(path),
            on_warning=_ignore_warning,
        )
        flight = cls.__new__(cls)
        flight._begin(game, recorder, History())
        return flight

    def _begin(self, game: Angels22, recorder: Recorder, history: History) -> None:
        score_on_close(recorder, history)
        self.game = game
        self.recorder = recorder
        self.history = history
        self.relief = Relief.from_bytes(recorder.recording.header.attachment)
        self._scene: Scene | None = None
        self._end_tick = self.tick + ENDING_TICKS if game.world.progress.outcome else math.inf

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def tick(self) -> int:
        return self.recorder.tick

    @property
    def setup(self) -> Setup:
        return self.game.world.setup

    @property
    def over(self) -> bool:
        return self.tick >= self._end_tick

    def step(self, commands: Sequence[int], edits: Sequence[bytes] = ()) -> Sequence[Event]:
        events: Sequence[Event] = self.recorder.step(commands, edits)
        self._scene = None
        append_step(self.history, self.game, events)
        if any(event.kind is Kind.OUTCOME for event in events):
            self._end_tick = self.tick + ENDING_TICKS
        return events

    def scene(self) -> Scene:
        if self._scene is None:
            self._scene = self.game.scene()
        return self._scene

    def moment(self, time: float) -> Moment:
        """Only the latest scene exists, so `time` is clamped to the last tick."""
        return Moment(
            min(max(time, self.tick - 1), self.tick), self.scene(), self.history, self.relief
        )

    def close(self) -> None:
        self.recorder.close()


def score_on_close(recorder: Recorder, history: History) -> None:
    """Puts the score in the recording's summary. `history` must hold just what is recorded."""
    game, setup = recorder.game, recorder.recording.header.setup
    assert isinstance(game, Angels22)
    game.extra_summary = partial(score_summary, history, game.world.setup, setup)


def _setup_with_jet(setup: bytes, jet: str) -> bytes:
    """The first seat gets that jet. The setup must be a valid one."""
    (data,) = listed_tables(json.loads(setup))
    first, *others = listed_tables(data["seat"])
    return encode({**data, "seat": [with_jet(first, jet), *others]})


def _ignore_warning(warning: str) -> None:
    """The caller can still read `recorder.warnings`."""
