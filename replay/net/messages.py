"""The protocol's messages. Each class's fields, in order, are its layout in bytes."""

from typing import NamedTuple

from replay.times import clock

PROTOCOL = 1


class Option(NamedTuple):
    """Something that each player chooses in the lobby, such as a side."""

    label: str
    values: tuple[str, ...]


class Offer(NamedTuple):
    """The match on offer. For each seat, `defaults` has an index into each option's values."""

    title: str
    description: str
    options: tuple[Option, ...]
    defaults: tuple[tuple[int, ...], ...]

    @property
    def seats(self) -> int:
        return len(self.defaults)

    def titles(self, choices: tuple[int, ...]) -> list[str]:
        return [option.values[at] for at, option in zip(choices, self.options, strict=True)]

    def allows(self, choices: tuple[int, ...]) -> bool:
        return len(choices) == len(self.options) and all(
            choice < len(option.values)
            for choice, option in zip(choices, self.options, strict=True)
        )


class Hello(NamedTuple):
    """A guest's first message. Every later protocol must keep this layout, and Goodbye's."""

    protocol: int
    game: str
    ruleset: int
    code: str
    name: str


class Goodbye(NamedTuple):
    """Why the host refuses or drops a guest."""

    reason: str


class Heartbeat(NamedTuple):
    """Sent by a peer that has sent nothing else for a while."""


class Player(NamedTuple):
    """One player in the lobby. A guest sends its own whenever it changes."""

    name: str
    choices: tuple[int, ...]
    ready: bool


class PlayerList(NamedTuple):
    seat: int
    players: tuple[Player, ...]


class Start(NamedTuple):
    title: str
    seed: int
    setup: bytes


class Command(NamedTuple):
    """A guest sends one for every tick. The connection identifies the seat."""

    tick: int
    command: int


class Change(NamedTuple):
    seat: int
    tick: int
    command: int


class TickUpdate(NamedTuple):
    """The host's tick, the confirmed ticks, and how many commands this guest has delivered."""

    tick: int
    confirmed: int
    received: int
    changes: tuple[Change, ...]


class Digests(NamedTuple):
    tick: int
    digests: tuple[bytes, ...]


class Left(NamedTuple):
    seat: int


class Mismatch(NamedTuple):
    """After `tick` steps, this seat's state was not the host's in these subsystems."""

    seat: int
    tick: int
    subsystems: tuple[str, ...]

    def describe(self, name: str, tick_rate: int) -> str:
        when = f"tick {self.tick} ({clock(self.tick, tick_rate)})"
        return f"{name} and the host differ at {when} in {' and '.join(self.subsystems)}"


class MatchEnd(NamedTuple):
    """The match is over at the last confirmed tick, with these digests."""

    digests: tuple[bytes, ...]


Message = (
    Hello
    | Goodbye
    | Heartbeat
    | Offer
    | Player
    | PlayerList
    | Start
    | Command
    | TickUpdate
    | Digests
    | Left
    | Mismatch
    | MatchEnd
)
