"""A draft being edited: its undo stack, its scene, the selection and the clipboard."""

from collections.abc import Callable, Iterator
from math import inf
from typing import Any, Protocol

from flight.editing import entities
from flight.editing.draft import Draft, Entity
from flight.editing.entities import Position
from flight.editing.preview import Preview
from flight.editing.properties import sides_for
from flight.undo import UndoStack
from sim.scene import Scene, ThingView
from sim.setup.models import INACTIVE_TYPES

_MAX_THING_LENGTH_M = 400.0
_DUPLICATE_GAP_M = 12.0


class SceneSource(Protocol):
    """Gives the scene that shows a draft: either the preview or a flight."""

    def scene(self) -> Scene: ...

    def key_of(self, thing: int) -> int | None: ...


class EditSession:
    """A playtest replaces `source` and `follow`, which is called with each new draft."""

    def __init__(self, undo_stack: UndoStack[Draft]) -> None:
        self.undo_stack = undo_stack
        self.preview = Preview(undo_stack.current)
        self.source: SceneSource = self.preview
        self.follow: Callable[[Draft], None] = self.preview.show
        self.selection: frozenset[int] = frozenset()
        self.clipboard: list[Entity] = []
        self.snap = True

    @property
    def draft(self) -> Draft:
        return self.undo_stack.current

    @property
    def in_flight(self) -> bool:
        return self.source is not self.preview

    def change(self, draft: Draft, label: str) -> None:
        self.undo_stack.change(draft, label)
        self.refresh()

    def refresh(self) -> None:
        """Brings the scene and the selection up to date with the draft."""
        self.follow(self.draft)
        self.select(frozenset(self.draft.entities.keys() & self.selection))

    def select(self, keys: frozenset[int]) -> None:
        self.selection = keys

    def select_all(self) -> None:
        self.select(frozenset(self.draft.entities))

    def copy(self) -> None:
        self.clipboard = self._selected() or self.clipboard

    def cut(self) -> None:
        self.copy()
        self.delete()

    def paste(self, centre_x: float) -> None:
        left_x, right_x = _x_range(self.clipboard)
        self._add_copies(self.clipboard, centre_x - (left_x + right_x) / 2, "paste")

    def duplicate(self) -> None:
        """The copies go just east of the originals."""
        if chosen := self._selected():
            left_x, right_x = _x_range(chosen)
            length_m = max(
                self.draft.model(each).length_m * (2 * each.fields.get("count", 1) - 1)
                for each in chosen
            )
            self._add_copies(chosen, right_x - left_x + length_m + _DUPLICATE_GAP_M, "duplicate")

    def delete(self) -> None:
        self.change(entities.removed(self.draft, self.selection), "delete")

    def nudge(self, right_m: float, up_m: float) -> None:
        moved = entities.moved(self.draft, self.selected_places(), (right_m, up_m), self.snap)
        self.change(moved, "nudge")

    def set_field(self, field: str, value: Any) -> None:
        """Sets a field of each selected entity. An empty or false value removes the field."""
        value = None if value in ("", []) or value is False else value
        draft, keys, label = self.draft, sorted(self.selection), f"set the {field}"
        if field == "name":  # Each letter starts from the old name, so the field may be emptied.
            self.change(
                entities.renamed(self.undo_stack.before(label), keys[0], value or ""), label
            )
            return
        if field == "side":  # A seat is never neutral, and a tree always is.
            keys = [key for key in keys if value in sides_for(draft, draft.entities[key])]
        self.change(entities.with_fields(draft, keys, **{field: value}), label)

    def things_between(self, left_x: float, right_x: float) -> Iterator[tuple[int, ThingView]]:
        """The things that may reach into that range, each with its entity's key."""
        scene = self.source.scene()
        active = _reaching(scene, left_x, right_x)
        for thing in [*active, *scene.inactive(left_x - 20.0, right_x + 20.0)]:
            if (key := self.source.key_of(thing.id)) is not None and key in self.draft.entities:
                yield key, thing

    def key_at(self, x: float, y: float, slack_m: float) -> int | None:
        """The smallest thing there wins, so that a jet can be picked off its deck."""
        found = []
        for key, thing in self.things_between(x - slack_m, x + slack_m):
            left, bottom, right, top = bounds_of(thing)
            outside_m = max(left - x, x - right, bottom - y, y - top)
            if outside_m <= slack_m:
                found.append((not thing.domain, outside_m > 0, right - left, outside_m, key))
        return min(found)[-1] if found else None

    def keys_in(self, box: tuple[float, float, float, float], with_trees: bool) -> set[int]:
        """Without `with_trees`, trees count only if nothing else is in the box."""
        left, bottom, right, top = box
        things, scenery = set[int](), set[int]()
        for key, thing in self.things_between(left, right):
            _, low, _, high = bounds_of(thing)
            if left <= thing.x <= right and low <= top and high >= bottom:
                (scenery if thing.model.type in INACTIVE_TYPES else things).add(key)
        return things | scenery if with_trees else things or scenery

    def selected_things(self, left_x: float, right_x: float) -> list[tuple[int, ThingView]]:
        """Trees are searched only if one is selected, because there are thousands."""
        scene, draft, key_of = self.source.scene(), self.draft, self.source.key_of
        things = _reaching(scene, left_x, right_x) if self.selection else []
        if any(draft.model(draft.entities[key]).type in INACTIVE_TYPES for key in self.selection):
            things = [*things, *scene.inactive(left_x, right_x)]
        keyed = ((key_of(thing.id), thing) for thing in things)
        return [(key, thing) for key, thing in keyed if key is not None and key in self.selection]

    def selected_places(self) -> dict[int, Position]:
        """Where the first thing of each selected entity is shown."""
        places: dict[int, Position] = {}
        for key, thing in self.selected_things(-inf, inf):
            places.setdefault(key, (thing.x, thing.y))
        return places

    def _selected(self) -> list[Entity]:
        return [self.draft.entities[key] for key in sorted(self.selection)]

    def _add_copies(self, originals: list[Entity], by_m: float, label: str) -> None:
        first_key = self.draft.next_key
        self.change(entities.pasted(self.draft, originals, by_m), label)
        self.select(frozenset(range(first_key, self.draft.next_key)))


def bounds_of(thing: ThingView) -> tuple[float, float, float, float]:
    """Left, bottom, right and top."""
    model = thing.model
    half_m, y = max(model.half_height_m, model.height_m / 2), thing.y + model.centre_m
    return thing.x - model.length_m / 2, y - half_m, thing.x + model.length_m / 2, y + half_m


def _reaching(scene: Scene, left_x: float, right_x: float) -> list[ThingView]:
    """The active things that may reach into that range."""
    left, right = left_x - _MAX_THING_LENGTH_M, right_x + _MAX_THING_LENGTH_M
    return [thing for thing in scene.things if left <= thing.x <= right]


def _x_range(chosen: list[Entity]) -> tuple[float, float]:
    xs = [entity.fields["x"] for entity in chosen if "x" in entity.fields] or [0.0]
    return min(xs), max(xs)
