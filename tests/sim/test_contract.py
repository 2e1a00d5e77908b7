"""Reads the source of the rules for everything that docs/determinism.md bans."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

SOURCES = sorted((Path(__file__).parents[2] / "sim").rglob("*.py"))

ALLOWED_IMPORTS = {
    *("__future__", "collections.abc", "difflib", "enum", "hashlib", "math"),
    *("mypy_extensions", "re", "struct", "typing"),
}
EXACT_MATH = {"sqrt", "floor", "ceil"}
BANNED_CALLS = {"sum", "pow", "round", "id", "hash", "set", "frozenset", "open", "eval", "exec"}
BANNED_NODES = (ast.Pow, ast.Set, ast.SetComp, ast.Global, ast.Nonlocal)


def offences(source):
    found = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, BANNED_NODES):
            found.append(type(node).__name__)
        elif isinstance(node, ast.Call) and getattr(node.func, "id", "") in BANNED_CALLS:
            found.append(node.func.id)
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "math":
            found += {node.attr} - EXACT_MATH
        elif isinstance(node, ast.Import):
            found += [it.name for it in node.names if it.name not in ALLOWED_IMPORTS or it.asname]
        elif isinstance(node, ast.ImportFrom) and node.module.split(".")[0] != "sim":
            found += {node.module} - (ALLOWED_IMPORTS - {"math"})
    return found


def test_the_rules_use_nothing_that_differs_between_machines():
    assert len(SOURCES) > 40
    assert {str(path): found for path in SOURCES if (found := offences(path.read_text()))} == {}


def test_whatever_a_module_holds_is_final():
    loose = [
        f"{path.name}:{node.lineno}"
        for path in SOURCES
        if path.name != "__init__.py"
        for node in ast.parse(path.read_text()).body
        if (isinstance(node, ast.Assign) and not isinstance(node.value, ast.Subscript))
        or (isinstance(node, ast.AnnAssign) and "Final" not in ast.unparse(node.annotation))
    ]
    assert loose == []


@pytest.mark.parametrize(
    "source",
    [
        "x = y ** 2",
        "x = math.sin(y)",
        "from math import sin",
        "import math as m",
        "import random",
        "from time import time",
        "import numpy",
        "x = sum(y)",
        "x = id(y)",
        "x = hash(y)",
        "for x in {1, 2}: pass",
        "x = set(y)",
        "def f():\n global x",
        "x = open('f')",
    ],
)
def test_each_ban_is_noticed(source):
    assert offences(source)


def test_the_autopilot_can_be_imported_before_the_world():
    # It enters the modules of the things from another side, which a ring of imports would break.
    subprocess.run([sys.executable, "-P", "-c", "import flight.autopilot"], check=True)
