"""Tells the autopilot's flights by how they are flown, since a label could be removed."""

from collections.abc import Generator

from flight.autopilot import Autopilot
from flight.game import Angels22
from replay import Recording
from replay.play.runner import Runner
from sim.commands import COMMAND_MASK, stick_of
from sim.units import TICK_RATE

SAMPLE_PERIOD_TICKS = 30  # The autopilot decides afresh on each of these ticks.

_MIN_MATCHES = 4
_OPENING_TICKS = 20 * TICK_RATE


class AutopilotCheck:
    """Asks the autopilot what it would do with the stick, and compares that with the recording.

    Only a stick that is partly deflected counts. Keys cannot give that, and a hand on a gamepad
    seldom picks the autopilot's one position of 28. A few changed commands hide nothing, and
    neither does handing the jet over halfway.
    """

    def __init__(self) -> None:
        self._pilot = Autopilot()
        self._samples = self._matches = 0

    def sample(self, game: Angels22, command: int) -> None:
        """`command` is the first seat's, for the step that the game is about to take."""
        if 0.0 < abs(stick := stick_of(command & COMMAND_MASK)) < 1.0:
            self._samples += 1
            self._matches += stick_of(self._pilot.command(game.scene())) == stick

    @property
    def detected(self) -> bool:
        return self._matches >= max(_MIN_MATCHES, self._samples / 2)


def opens_as_the_autopilot(recording: Recording) -> Generator[None, None, bool]:
    """Whether the first commands are its own, tick for tick. A short flight has no other sign.

    A person's flight differs within a second or two, so this costs little.
    """
    game, pilot, acted = Angels22(), Autopilot(), False
    run = Runner(recording, game)
    while run.tick < min(recording.ticks, _OPENING_TICKS) and not run.failure:
        command = recording.commands_at(run.tick)[0] & COMMAND_MASK
        if command != pilot.command(game.scene()):
            return False
        acted |= command != 0
        run.advance(run.tick + 1)
        yield
    return acted
