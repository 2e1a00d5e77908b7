"""Editing the mission's title, briefing, debriefing and objectives."""

from collections.abc import Iterator
from functools import partial

from flight.editing import objectives
from sim import limits
from sim.setup.table import plain
from viewer.editor.state import EditorState
from viewer.editor.tools.base import Rows, Tool
from viewer.ui.widgets import (
    Choice,
    Heading,
    RadioGroup,
    Row,
    TextArea,
    TextField,
    Toggle,
    ToolButton,
)

_LABEL = "edit the objective"
_TEXTS: list[tuple[str, tuple[str, ...]]] = [
    ("Briefing", ("briefing",)),
    ("If won", ("debriefing", "won")),
    ("If lost", ("debriefing", "lost")),
]


class MissionTool(Tool):
    title = "Mission"
    hint = "The script ticks an objective off by its name: objective NAME done."
    icon = (((-10, 15), (-10, -14), (13, -7), (-10, 1)),)
    panel_width = 760
    works_in_flight = False

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self._chosen = 0
        self._text_key = _TEXTS[0][1]

    def rows(self) -> Rows:
        draft = self.state.draft
        text_area = TextArea(
            draft.get(*self._text_key, default=""),
            partial(self._set, self._text_key),
            limit=limits.MAX_TEXT_CHARS,
            placeholder="What the pilot is told",
        )
        title, sandbox = draft.get("title", default=""), draft.get("sandbox", default=False)
        return [
            TextField("Title", title, partial(self._set, ("title",)), limit=255),
            RadioGroup(_TEXTS, self._text_key, self._show_text),
            text_area,
            Toggle("Flaming chunks from the mouse", sandbox, partial(self._set, ("sandbox",))),
            Heading("Objectives"),
            *self._objective_rows(),
        ]

    def _objective_rows(self) -> Iterator[Row]:
        tables = objectives.listed(self.state.draft)
        count = len(tables)
        self._chosen = max(min(self._chosen, count - 1), 0)
        if tables:
            numbers = [(str(number + 1), number) for number in range(count)]
            yield RadioGroup(numbers, self._chosen, self.choose, columns=12)
            fields = tables[self._chosen]
            for key, limit in (("text", limits.MAX_TEXT_CHARS), ("name", limits.MAX_NAME_CHARS)):
                yield TextField(
                    key.title(), fields.get(key, ""), partial(self._put, key), limit=limit
                )
            mark = plain(fields.get("mark", "")) or None
            names = dict.fromkeys([None, *self.state.preview.groups, mark])
            marks = [(name or "Nothing", name) for name in names]
            yield Choice("Marks on screen", marks, mark, partial(self._put, "mark"))
            hidden = plain(fields.get("status", "")) == "hidden"
            yield Toggle(
                "Hidden until the script shows it",
                hidden,
                lambda hide: self._put("status", "hidden" if hide else None),
            )
        yield [
            ToolButton("Add an objective", self._add, usable=lambda: count < limits.MAX_OBJECTIVES),
            ToolButton("Remove this one", self._remove, usable=lambda: count > 0),
        ]

    def _set(self, place: tuple[str, ...], value: object) -> None:
        draft = self.state.draft.with_setting(*place, value=value or None)
        self.state.change(draft, f"edit the {place[0]}")

    def _show_text(self, place: tuple[str, ...]) -> None:
        self._text_key, self.state.panel_is_stale = place, True

    def choose(self, number: int) -> None:
        self._chosen, self.state.panel_is_stale = number, True

    def _put(self, key: str, value: str | None) -> None:
        self.state.change(objectives.with_field(self.state.draft, self._chosen, key, value), _LABEL)

    def _add(self) -> None:
        self.choose(len(objectives.listed(self.state.draft)))
        self.state.change(objectives.added(self.state.draft), _LABEL)

    def _remove(self) -> None:
        self.state.change(objectives.removed(self.state.draft, self._chosen), _LABEL)
        self.choose(self._chosen)
