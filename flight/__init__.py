"""The game with no window: missions, setup, the loop, history and the autopilot."""

__all__: list[str] = []
