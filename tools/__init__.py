"""The benchmarks and the portability checks. They are not installed with the game."""
