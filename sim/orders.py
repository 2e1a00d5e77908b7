"""What a combatant has been told to do. How it goes about that is its own affair."""

from enum import Enum
from typing import Final, final

from mypy_extensions import i64

from sim.fields import Fields

NO_GROUP: Final = -1


class Verb(Enum):
    ROAM = "roam"  # No orders: aircraft patrol where they are, and the rest stay put.
    HOLD = "hold"  # Stay put, on the deck too.
    MOVE = "move"  # Along the route, once.
    PATROL = "patrol"  # Along the route, over and over.
    ATTACK = "attack"
    GUARD = "guard"
    LAND = "land"


@final
class Order:
    """Never changes, so states share it."""

    def __init__(self, verb: Verb, route: list[float], group: i64) -> None:
        self.verb = verb
        self.route = route
        self.group = group
        self._word: str = verb.value

    def fields(self, out: Fields) -> None:
        out.text("order", self._word)
        out.whole("order group", self.group)
        for index, x in enumerate(self.route):
            outer = out.enter("waypoint", index)
            out.real("x", x)
            out.prefix = outer


def no_orders() -> Order:
    return Order(Verb.ROAM, [], NO_GROUP)


def move_to(x: float) -> Order:
    return Order(Verb.MOVE, [x], NO_GROUP)
