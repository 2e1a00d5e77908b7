"""Proof that a recording plays to the same bits on every engine, Python and processor."""

from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
GOLDEN = CHECKOUT / "recordings" / "golden"
