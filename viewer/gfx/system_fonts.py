"""Finds a font on this machine for letters that the game's own fonts lack."""

from collections.abc import Container
from functools import cache, lru_cache
from typing import NamedTuple

import uharfbuzz as hb
from find_system_fonts_filename import FindSystemFontsFilenameException, get_system_fonts_filename

# Words in the names of the plain fonts of Linux, Windows and macOS, which sit well beside Barlow.
_PLAIN_FAMILIES = ("Noto Sans", "Segoe UI", "YaHei", "Nirmala", "Geeza", "Kohinoor", "Sans", "UI")
_OUTLINE_TABLES = {"glyf", "CFF ", "CFF2"}


class SystemFont(NamedTuple):
    path: str
    code_points: Container[int]
    weight: float
    rank: tuple[bool, bool, int]  # The lowest is the best.


@lru_cache(4096)
def font_for(letters: frozenset[str], weight: int) -> str | None:
    """The path of the best font that has all of the letters, at about this CSS weight."""
    able = [font for font in _installed() if all(ord(it) in font.code_points for it in letters)]
    best = min(able, key=lambda font: (font.rank, abs(font.weight - weight)), default=None)
    return best.path if best else None


@cache
def _installed() -> list[SystemFont]:
    try:
        paths = sorted(get_system_fonts_filename())
    except (FindSystemFontsFilenameException, OSError):  # A bare server has no list of fonts.
        return []
    return [font for path in paths if (font := _read(path))]


def _read(path: str) -> SystemFont | None:
    """None for a font that cannot be drawn at any size and in any colour."""
    try:
        face = hb.Face(hb.Blob.from_file_path(path))
    except hb.HarfBuzzError:
        return None
    family = face.get_name(hb.OTNameIdPredefined.FONT_FAMILY) or ""
    # macOS's LastResort claims every letter, and draws a box for it.
    if face.has_color_png or "LastResort" in family or _OUTLINE_TABLES.isdisjoint(face.table_tags):
        return None
    style = hb.Font(face).get_style_value
    odd = bool(style(hb.StyleTag.ITALIC)) or style(hb.StyleTag.WIDTH) != 100 or "Mono" in family
    plainness = [*(word in family for word in _PLAIN_FAMILIES), True].index(True)
    rank = not face.has_layout_substitution, odd, plainness
    return SystemFont(path, face.unicodes, style(hb.StyleTag.WEIGHT), rank)
