"""What the world reports. Events never feed back into the rules."""

from enum import Enum
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from sim.units import NEUTRAL, NOBODY

NO_MODEL: Final = -1


class Kind(Enum):
    """Each comment gives the fields that the kind fills, beside `thing` and its place."""

    SPAWN = "spawn"  # A combatant appears. text: its name; value: its seat, or -1
    SHOT = "shot"  # thing: the projectile; other: who fired; angle: which way
    BLAST = "blast"  # A projectile ends. other: who fired; value: radius; label: a Surface
    HIT = "hit"  # other: the attacker; weapon; value: damage
    KILL = "kill"  # other: the killer, or NOBODY; weapon; label: the cause; value: its seat, or -1
    CRASH = "crash"  # A wreck comes down. label: a Surface
    BURST = "burst"  # A wreck's fuel or ammunition goes up. value: radius
    CRATER = "crater"  # No thing. weapon; value: radius; label: "hole" or "mound"
    BOUNCE = "bounce"  # A chunk or a torpedo meets a surface. value: speed; label: a Surface
    IGNITE = "ignite"  # A tree catches fire.
    DECOY = "decoy"  # thing: the seeker; other: the flare that drew it off
    PHASE = "phase"  # An airplane's Phase changes. other: its airfield; label: the new one
    LAUNCH = "launch"  # A catapult fires or a take-off run starts. other: the airfield
    TOUCHDOWN = "touchdown"  # other: the airfield; value: sink rate
    TRAP = "trap"  # The hook takes a wire. other: the carrier; value: wire 1 to 4; label: grade
    BOLTER = "bolter"  # The hook missed every wire. other: the carrier
    LANDING = "landing"  # A roll-out ends. other: the runway; label: grade
    PICKUP = "pickup"  # thing: the pickup; other: who took it
    CAPTURE = "capture"  # thing: the building, with its new side; other: the infantry
    LIGHTNING = "lightning"  # No thing. The place is where it strikes.
    DIALOG = "dialog"  # No thing. label: the speaker; text: the words
    OBJECTIVE = "objective"  # No thing. label: "active", "done" or "failed"; text: its words
    OUTCOME = "outcome"  # No thing. label: "won" or "lost"; text: why


# The surfaces that a blast, crash or bounce can name.
IN_AIR: Final = "air"
ON_GROUND: Final = "ground"
ON_WATER: Final = "water"
ON_THING: Final = "thing"


@final
@mypyc_attr(acyclic=True)
class Event:
    """Something that happened during the step from `tick` to `tick + 1`.

    `model` (the thing's) and `weapon` are indexes into the catalogue's models, or NO_MODEL.
    """

    def __init__(self, tick: i64, kind: Kind, x: float, y: float) -> None:
        self.tick = tick
        self.kind = kind
        self.x = x
        self.y = y
        self.thing: i64 = NOBODY
        self.model: i64 = NO_MODEL
        self.side: i64 = NEUTRAL
        self.vx = 0.0
        self.vy = 0.0
        self.angle = 0.0
        self.other: i64 = NOBODY
        self.weapon: i64 = NO_MODEL
        self.value = 0.0
        self.label = ""
        self.text = ""
