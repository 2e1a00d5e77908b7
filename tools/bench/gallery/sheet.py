"""Lays pictures out in a grid, each with a caption."""

from collections.abc import Sequence

from pygame import Surface

from viewer.flat.palette import INK
from viewer.gfx.text import Style, TextRenderer

_GAP = 4
_CAPTION = Style(size=18, halo=True)


def contact_sheet(pictures: Sequence[tuple[str, Surface]], columns: int) -> Surface:
    width = max(picture.width for _, picture in pictures) + _GAP
    height = max(picture.height for _, picture in pictures) + _GAP
    sheet = Surface((width * columns + _GAP, height * -(-len(pictures) // columns) + _GAP), 0, 32)
    sheet.fill(INK)
    text_renderer = TextRenderer()
    for number, (caption, picture) in enumerate(pictures):
        row, column = divmod(number, columns)
        left, top = column * width + _GAP, row * height + _GAP
        sheet.blit(picture, (left, top))
        sheet.blit(text_renderer.render(caption, _CAPTION), (left + _GAP, top))
    return sheet
