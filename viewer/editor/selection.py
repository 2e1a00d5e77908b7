"""What can be done to the selection, whichever tool is in hand."""

from flight.editing import entities
from flight.editing.draft import Entity
from viewer.editor.state import EditorState

_DUPLICATE_GAP_M = 12.0


def select_all(state: EditorState) -> None:
    state.select(frozenset(state.draft.entities))


def copy(state: EditorState) -> None:
    if state.selection:
        state.clipboard = _selected(state)


def cut(state: EditorState) -> None:
    copy(state)
    delete(state)


def paste(state: EditorState) -> None:
    """About the pointer, or else the middle of the view."""
    x = state.pointer.x if state.pointer else state.view.camera.x
    left_x, right_x = _span(state.clipboard)
    _lay(state, state.clipboard, x - (left_x + right_x) / 2, "paste")


def duplicate(state: EditorState) -> None:
    """Just east of the originals."""
    if chosen := _selected(state):
        left_x, right_x = _span(chosen)
        length_m = max(
            state.draft.model(each).length_m * (2 * each.fields.get("count", 1) - 1)
            for each in chosen
        )
        _lay(state, chosen, right_x - left_x + length_m + _DUPLICATE_GAP_M, "duplicate")


def delete(state: EditorState) -> None:
    state.change(entities.removed(state.draft, state.selection), "delete")
    state.panel_is_stale = True
    if state.selection:
        state.notify("The player’s jet stays, since a mission needs one")


def nudge(state: EditorState, right_m: float, up_m: float) -> None:
    moved = entities.moved(state.draft, state.selected_places(), (right_m, up_m), state.snap)
    state.change(moved, "nudge")


def _selected(state: EditorState) -> list[Entity]:
    return [state.draft.entities[key] for key in sorted(state.selection)]


def _span(chosen: list[Entity]) -> tuple[float, float]:
    places = [entity.fields["x"] for entity in chosen if "x" in entity.fields] or [0.0]
    return min(places), max(places)


def _lay(state: EditorState, chosen: list[Entity], by_m: float, label: str) -> None:
    first_key = state.draft.next_key
    state.change(entities.pasted(state.draft, chosen, by_m), label)
    state.select(frozenset(range(first_key, state.draft.next_key)))
