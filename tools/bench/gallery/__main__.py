"""python -m tools.bench.gallery OUT_DIR [SHEET...]"""

import argparse
import importlib
import pkgutil
from pathlib import Path

import tools.bench.gallery
import viewer  # noqa: F401  Silences pygame's banner.

# isort: split
import pygame


def main() -> None:
    modules = pkgutil.iter_modules(tools.bench.gallery.__path__)
    parts = [module.name for module in modules if not module.name.startswith(("_", "sheet"))]

    parser = argparse.ArgumentParser(
        "python -m tools.bench.gallery", description="Draws contact sheets."
    )
    parser.add_argument("folder", type=Path, metavar="OUT_DIR")
    parser.add_argument("names", nargs="*", metavar="SHEET", help=f"any of: {', '.join(parts)}")
    arguments = parser.parse_args()
    for name in set(arguments.names) - set(parts):
        parser.error(f"no sheet is called {name!r}; there are {', '.join(parts)}")
    try:
        arguments.folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        parser.error(f"cannot write to {arguments.folder}: {error.strerror}")

    for name in arguments.names or parts:
        for stem, picture in importlib.import_module(f"tools.bench.gallery.{name}").sheets():
            path = arguments.folder / f"{stem}.png"
            pygame.image.save(picture, path)
            print(path)


main()
