"""Proof that a recording plays to the same bits on every engine, Python and processor."""

from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
GOLDEN = CHECKOUT / "recordings" / "golden"
