"""The command line. `main` lists the commands, `commands/` has them, and the rest is shared."""

__version__ = "1.1.0"
