"""What can be done to the selection, whichever tool is in hand."""

from flight.editing import pieces
from flight.editing.draft import Piece
from viewer.editor.state import EditorState

_DUPLICATE_GAP_M = 12.0


def select_all(desk: EditorState) -> None:
    desk.select(frozenset(desk.draft.pieces))


def copy(desk: EditorState) -> None:
    if desk.selection:
        desk.clipboard = _selected(desk)


def cut(desk: EditorState) -> None:
    copy(desk)
    delete(desk)


def paste(desk: EditorState) -> None:
    """About the pointer, or else the middle of the view."""
    x = desk.pointer.x if desk.pointer else desk.view.camera.x
    left_x, right_x = _span(desk.clipboard)
    _lay(desk, desk.clipboard, x - (left_x + right_x) / 2, "paste")


def duplicate(desk: EditorState) -> None:
    """Just east of the originals."""
    if chosen := _selected(desk):
        left_x, right_x = _span(chosen)
        length_m = max(
            desk.draft.model(each).length_m * (2 * each.fields.get("count", 1) - 1)
            for each in chosen
        )
        _lay(desk, chosen, right_x - left_x + length_m + _DUPLICATE_GAP_M, "duplicate")


def delete(desk: EditorState) -> None:
    desk.change(pieces.removed(desk.draft, desk.selection), "delete")
    desk.panel_is_stale = True
    if desk.selection:
        desk.notify("The player’s jet stays, since a mission needs one")


def nudge(desk: EditorState, right_m: float, up_m: float) -> None:
    moved = pieces.moved(desk.draft, desk.selected_places(), (right_m, up_m), desk.snap)
    desk.change(moved, "nudge")


def _selected(desk: EditorState) -> list[Piece]:
    return [desk.draft.pieces[key] for key in sorted(desk.selection)]


def _span(chosen: list[Piece]) -> tuple[float, float]:
    places = [piece.fields["x"] for piece in chosen if "x" in piece.fields] or [0.0]
    return min(places), max(places)


def _lay(desk: EditorState, chosen: list[Piece], by_m: float, label: str) -> None:
    first_key = desk.draft.next_key
    desk.change(pieces.pasted(desk.draft, chosen, by_m), label)
    desk.select(frozenset(range(first_key, desk.draft.next_key)))
