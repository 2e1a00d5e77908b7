"""The source keeps its naming rules, and the manual names only what the source has."""

import re
import tomllib
from collections import defaultdict
from pathlib import Path

from a22 import __version__
from tools.bench.__main__ import GROUPS

ROOT = Path(__file__).parents[1]
PACKAGES = "a22", "flight", "replay", "sim", "tools", "viewer"
SOURCES = [
    path
    for package in PACKAGES
    for path in sorted((ROOT / package).rglob("*.py"))
    if ".cache" not in path.relative_to(ROOT).parts  # `make portability` keeps other Pythons there.
]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TOP = "|".join([*PACKAGES, "docs", "examples", "tests", r"\.ci"])


def found_in(pages, pattern):
    texts = {page.name: page.read_text(encoding="utf-8") for page in pages}
    return [(name, found) for name, text in texts.items() for found in re.findall(pattern, text)]


def test_every_path_in_the_manual_exists():
    paths = found_in(PAGES, rf"(?<![\w./-])(?:{TOP})/[\w./-]*\w")
    assert len(paths) > 30
    tracked = [it for it in paths if "NAME" not in it[1] and ".cache" not in it[1]]
    assert [it for it in tracked if not (ROOT / it[1]).exists()] == []


def test_every_file_that_a_developers_page_names_exists():
    pages = [ROOT / "docs" / f"{name}.md" for name in ("architecture", "contributing", "drawing")]
    known = [path.as_posix() for path in (*SOURCES, *(ROOT / "tests").rglob("*.py"))]
    files = found_in(pages, r"`([a-z0-9_/]+\.py)`")
    assert files
    assert [it for it in files if not any(path.endswith(f"/{it[1]}") for path in known)] == []


def test_every_class_that_a_developers_page_names_exists():
    names = "architecture", "contributing", "drawing", "art", "sound"
    pages = [ROOT / "docs" / f"{name}.md" for name in names]
    words = {word for _, word in found_in(pages, r"`([A-Z][a-z]\w+)[`.(]")}
    source = "\n".join(path.read_text(encoding="utf-8") for path in SOURCES)
    assert words
    assert words - set(re.findall(r"(?m)(?:^\s*class |^|import |\.)([A-Z]\w+)", source)) == set()


def test_the_benchmarks_print_under_the_headings_of_their_page():
    headings = [it for _, it in found_in([ROOT / "docs/benchmarks.md"], r"(?m)^## (.*)")]
    assert [it for it in headings if it in GROUPS] == list(GROUPS)
    modules = [path.stem for path in (ROOT / "tools/bench").glob("[!_]*.py")]
    assert sorted(name for group in GROUPS.values() for name in group) == sorted(modules)


def test_no_two_classes_share_a_name():
    """A class inside a function may stand in for one of pygame, and then needs its name."""
    files = defaultdict(list)
    for path in SOURCES:
        for name in re.findall(r"(?m)^class (\w+)", path.read_text(encoding="utf-8")):
            files[name].append(path.relative_to(ROOT).as_posix())
    assert {name: paths for name, paths in files.items() if len(paths) > 1} == {}


def test_the_toolkits_own_distribution_lists_all_its_packages_and_shares_the_version():
    ours, whole = (
        tomllib.loads((ROOT / folder / "pyproject.toml").read_text()) for folder in ("replay", ".")
    )
    packages = {
        ".".join(init.parent.relative_to(ROOT).parts) for init in ROOT.glob("replay/**/__init__.py")
    }
    assert set(ours["tool"]["setuptools"]["packages"]) == packages
    assert ours["project"]["version"] == whole["project"]["version"] == __version__
