"""The part of capture that runs inside the game's own Python.

It needs the standard library only, runs on Python 3.8 and later, and imports its own modules
relatively, because `boot.py` loads it under a name that no game uses.
"""
