"""Every seat's commands, as changes. A seat holds its command until it says otherwise."""

from collections import deque

from replay.net.messages import Change


class CommandLog:
    """A change is final once entered. The first `confirmed` ticks will get no more of them."""

    def __init__(self, seats: int) -> None:
        self.confirmed = 0
        self._lanes = [deque([Change(seat, -1, 0)]) for seat in range(seats)]

    def last(self, seat: int) -> Change:
        return self._lanes[seat][-1]

    def first_free_tick(self, seat: int) -> int:
        return max(self.confirmed, self.last(seat).tick + 1)

    def enter(self, change: Change) -> None:
        self._lanes[change.seat].append(change)

    def commands_at(self, tick: int) -> list[int]:
        return [
            next(change.command for change in reversed(lane) if change.tick <= tick)
            for lane in self._lanes
        ]

    def forget_before(self, tick: int) -> None:
        for lane in self._lanes:
            while len(lane) > 1 and lane[1].tick <= tick:
                lane.popleft()
