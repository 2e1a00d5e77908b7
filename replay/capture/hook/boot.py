"""The script that the game's Python starts with. It loads the hook without touching `sys.path`."""

import os
import sys

if __name__ == "__main__":
    if sys.version_info < (3, 8):  # noqa: UP036
        sys.exit("capture needs Python 3.8 or later")
    folder = os.path.dirname(os.path.abspath(__file__))
    sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != folder]
    preloaded = set(sys.modules)
    package = sys.modules["_a22_hook"] = type(sys)("_a22_hook")
    package.__path__ = [folder]
    __import__("_a22_hook.main").main.main(preloaded)
