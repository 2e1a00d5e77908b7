"""Compiles the rules with mypyc, and falls back to the same source where that cannot be done.

It also compiles the brushes, which have slower twins in Python.

A22_REQUIRE_COMPILED=1  a failed compile fails the install
A22_RULES_ONLY=1        install only what is compiled; the Makefile links the rest from the checkout
"""

import atexit
import os
import runpy
import shutil
import sys
import tempfile
from pathlib import Path

from mypyc.build import mypycify
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

ROOTS = (
    ["sim"] if os.environ.get("A22_RULES_ONLY") else ["a22", "viewer", "flight", "replay", "sim"]
)

# Fused multiply-add rounds once where Python rounds twice, which would change the digests.
MSVC_FLAGS = ["/fp:strict"]
GCC_FLAGS = [
    "-ffp-contract=off",
    *("-fno-math-errno", "-fno-semantic-interposition", "-fno-plt"),
    "-fno-tree-vectorize",  # Reading two floats as one stalls if they were just written apart.
    "-Wno-misleading-indentation",  # On so long a file, this warning alone takes half a minute.
    *("-include", str(Path("inline.h").resolve())),
]

# The brushes are not bound by the digests, and these let a compiler vectorise their loops.
BRUSH_GCC_FLAGS = ["-O3", "-fno-wrapv", "-fno-math-errno", "-fno-trapping-math"]
BRUSHES = Extension(
    "a22_brushes",
    sorted(path.as_posix() for path in Path("viewer/gfx/brushes").glob("*.c")),
    optional=not os.environ.get("A22_REQUIRE_COMPILED"),
)

# A build folder left over from an earlier install could ship the old rules in silence.
SCRATCH = Path(tempfile.mkdtemp(prefix="angels22-build-"))
atexit.register(shutil.rmtree, SCRATCH, ignore_errors=True)


class BuildAllOrNone(build_ext):
    """A half-compiled package cannot be imported, so one failure drops every extension."""

    def build_extensions(self) -> None:
        msvc = self.compiler.compiler_type == "msvc"
        for extension in self.extensions:
            if extension.name == BRUSHES.name:
                flags = [] if msvc else BRUSH_GCC_FLAGS
            else:
                flags = MSVC_FLAGS if msvc else GCC_FLAGS
            extension.extra_compile_args = [*extension.extra_compile_args, *flags]
        super().build_extensions()

    def build_extension(self, ext) -> None:
        if ext.name == "sim.engine__mypyc" and self.compiler.compiler_type != "msvc":
            source, streamlined = (
                Path(ext.sources[0]),
                runpy.run_path("streamline.py")["streamlined"],
            )
            source.write_text(streamlined(source.read_text("utf-8")), "utf-8")
        super().build_extension(ext)

    def run(self) -> None:
        if self.inplace or self.editable_mode:
            self.extensions = []  # Beside the source, a stale binary would win over it.
            return
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
            if os.environ.get("A22_REQUIRE_COMPILED"):
                raise
            print(f"The rules will run interpreted: {error}", file=sys.stderr)
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []


rules = sorted(path.as_posix() for path in Path("sim").rglob("*.py") if path.stem != "__init__")
engine = mypycify(
    ["--config-file=", f"--cache-dir={SCRATCH / 'mypy'}", *rules],
    group_name="sim.engine",
    target_dir=str(SCRATCH / "c"),
    opt_level="3",
    debug_level="0",
)

setup(
    packages=find_packages(include=[*ROOTS, *(f"{root}.*" for root in ROOTS)]),
    include_package_data=False,
    package_data={"": ["py.typed", "**/*.toml", "**/*.png", "**/*.glsl", "**/*.zip"]},
    ext_modules=[*engine, BRUSHES],
    cmdclass={"build_ext": BuildAllOrNone},
    options={"build": {"build_base": str(SCRATCH / "build")}},
)
