"""Speed and memory, as ratios measured side by side."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
