"""Every seat's commands, stored as changes. A command repeats until the next change."""

from collections import deque

from replay.net.messages import Change


class CommandLog:
    """A change is final once entered. The first `confirmed` ticks will get no more of them."""

    def __init__(self, seats: int) -> None:
        self.confirmed = 0
        self._changes = [deque([Change(seat, -1, 0)]) for seat in range(seats)]

    def last(self, seat: int) -> Change:
        return self._changes[seat][-1]

    def first_free_tick(self, seat: int) -> int:
        return max(self.confirmed, self.last(seat).tick + 1)

    def enter(self, change: Change) -> None:
        self._changes[change.seat].append(change)

    def commands_at(self, tick: int) -> list[int]:
        return [
            next(change.command for change in reversed(changes) if change.tick <= tick)
            for changes in self._changes
        ]

    def forget_before(self, tick: int) -> None:
        for changes in self._changes:
            while len(changes) > 1 and changes[1].tick <= tick:
                changes.popleft()
