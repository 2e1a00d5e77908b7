"""The game with no window: missions, setup, the loop, history and the autopilot."""

__all__: list[str] = []

# Recordings and the player's folders bear it. It stands here so that no rules load with it.
GAME_NAME = "angels22"
