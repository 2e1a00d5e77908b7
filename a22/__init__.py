"""The command line: one thin module for each command, listed in `a22.main`."""

__version__ = "1.0.0"
