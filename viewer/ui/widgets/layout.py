"""Placing widgets in columns, rows and grids. Lengths are in canvas units."""

from collections.abc import Sequence

from pygame import FRect

from viewer.ui.widgets.base import GAP, Widget


def column(widgets: Sequence[Widget], left: float, top: float, width: float) -> float:
    """Stacks widgets, and returns where the next one would go."""
    for widget in widgets:
        widget.rect = FRect(left, top, width, widget.height)
        top += widget.height + GAP
    return top


def row(widgets: Sequence[Widget], box: FRect, gap: float = 1.5 * GAP) -> None:
    """Divides a box equally among widgets, from left to right."""
    for index, widget in enumerate(widgets):
        widget.rect = grid_cell(box, index, len(widgets), gap)


def grid_cell(first_row: FRect, index: int, columns: int, gap: float) -> FRect:
    """One of the equal cells that fill `first_row`, and then further rows of the same size."""
    down, across = divmod(index, columns)
    left, top, width, height = first_row
    pitch = (width + gap) / columns
    return FRect(left + across * pitch, top + down * (height + gap), pitch - gap, height)
