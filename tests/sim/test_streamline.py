"""What the build tells gcc and clang about the rules stays true of them."""

import math
import runpy
import shutil
import subprocess
import sysconfig
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import pytest

from sim.terrain.ground import terrain_from
from sim.things.grid import Grid

CHECKOUT = Path(__file__).parents[2]
STREAMLINE = runpy.run_path(str(CHECKOUT / "streamline.py"))


@pytest.mark.parametrize("table", ["INLINED", "INFALLIBLE", "RARE", "TRUSTED"])
def test_all_that_it_names_is_in_the_rules(table):
    for name in STREAMLINE[table].split():
        module, _, inner = name.partition(".")
        (path,) = (CHECKOUT / "sim").rglob(f"{module}.py")
        dotted = ".".join(path.relative_to(CHECKOUT).with_suffix("").parts)
        assert callable(attrgetter(inner)(import_module(dotted)))


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_a_function_that_tests_for_an_error_compiles_under_each_mark(compiler, tmp_path):
    headers = Path(sysconfig.get_path("include"))
    if not (shutil.which(compiler) and (headers / "Python.h").exists()):
        pytest.skip(f"needs {compiler} and Python's headers")
    body = "(double x) { return __builtin_expect(MAY_MARK_ERROR(x), 0) ? twin_truncated(x) : 0; }"
    source = tmp_path / "marked.c"
    source.write_text(f"UNOPTIMISED int seldom{body}\nRARE int rare{body}\n")
    flags = ["-O3", "-Werror", f"-I{headers}", "-include", CHECKOUT / "inline.h"]
    built = subprocess.run([compiler, *flags, "-c", source], cwd=tmp_path, capture_output=True)
    assert built.returncode == 0, built.stderr.decode()


@pytest.mark.parametrize("points", [2, 128, 129, 130])
@pytest.mark.parametrize("x", [-math.inf, -1e300, -0.0, 256.0, 1e300, math.inf])
def test_no_place_is_too_far_off_to_have_a_height_and_a_cell(points, x):
    terrain = terrain_from([7.0] * points)
    assert terrain.height(x) == 7.0
    assert terrain.lies_below(7.0, x, x) and not terrain.lies_below(6.0, x, x)
    assert 0 <= Grid(terrain.length_m).cell(x) <= terrain.length_m / 128
