"""The rules, and nothing else. docs/determinism.md says what code in here may do."""

from sim import units

__all__ = ["ENGINE"]

ENGINE = "interpreted" if units.__file__.endswith(".py") else "compiled"
