"""How a mission of 10,000 things edits: each frame's cost beside the same on a small mission."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from operator import truediv
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from flight.editing import entities
from flight.editing.document import Document
from flight.editing.draft import Draft
from flight.editing.ground import cleared
from sim.setup.models import INACTIVE_TYPES
from tools.bench._table import Row, cpu_seconds
from viewer.camera.view import Camera
from viewer.editor.screen import Editor
from viewer.editor.state import Pointer
from viewer.launch import open_app

THINGS, COMBATANTS = 10_000, 900

_MAP = """
terrain = { length_m = 24000, seed = 1, land = [{ from = 500, to = 23500, height_m = 150 }] }
seat = { model = "kestrel", x = 600, y = 400 }
"""
_RUNS, _FRAMES, _WARM_UP = 3, 30, 3
_TURN = 6  # In frames. The first of each finds the caches filled by the other mission.
_MIDDLE_X = 12_000.0
_MAX_RATIO = 1.5

# It is given a place, further east on each frame.
Gesture = Callable[[float], object]


def crowded(draft: Draft) -> Draft:
    rng, models = Random(1), draft.catalogue.models
    plants = [model for model in models if model.type in INACTIVE_TYPES]
    troops = [model for model in models if model.type in ("tank", "truck", "infantry", "flak")]
    chosen = rng.choices(troops, k=COMBATANTS)
    chosen += rng.choices(plants, k=THINGS - COMBATANTS - len(draft.entities))
    places = ((rng.uniform(700, 23_300), 0.0) for _ in chosen)
    new = [
        entities.new_entity(draft, it, at, "red", True)
        for it, at in zip(chosen, places, strict=True)
    ]
    return entities.added(draft, new)


@contextmanager
def editing(crowd: bool) -> Iterator[Editor]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        private = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        private["A22_SETTINGS"] = str(folder / "settings.toml")
        (path := folder / "big.toml").write_text(_MAP)
        document = Document(path, folder, folder)
        if crowd:
            document.undo_stack.change(crowded(document.draft), "crowd")
            assert len(document.draft.entities) == THINGS
        with patch.dict(os.environ, private), open_app(size=(1280, 720)) as app:
            app.window.push(editor := Editor(app, document))
            yield editor


def gestures(editor: Editor) -> Iterator[tuple[str, Gesture]]:
    """Each is ready to be made when it is yielded."""
    state, (select, place, ground, trees, *_) = editor.state, editor.tools
    y = state.preview.scene().terrain.height(_MIDDLE_X) + 2.0
    state.set_camera(Camera(_MIDDLE_X, y + 100.0, 1.3))
    for tool in (place, select):
        tool.press(Pointer(_MIDDLE_X, y))
    assert state.selection, "the tank that was placed is in hand"
    editor.select_tool(select)
    yield "drag a thing", lambda x: select.drag(Pointer(x, y))
    editor.select_tool(ground)
    yield "shape the ground", lambda x: ground.hold(Pointer(x, y), 1 / 60)
    editor.select_tool(trees)
    # A full wood takes no more, and then there is nothing to draw.
    state.change(cleared(state.draft, _MIDDLE_X - 100, _MIDDLE_X + 340), "clear")
    yield "scatter trees", lambda x: trees.hold(Pointer(x, y), 1 / 60)
    editor.select_tool(select)
    yield "pan", lambda x: state.set_camera(Camera(x, y + 100.0, 1.3))
    yield "pan the whole map", lambda x: state.set_camera(Camera(x, y, 0.08))


def frame_cost_ms(editor: Editor, gesture: Gesture, number: int) -> float:
    def frame() -> None:
        gesture(_MIDDLE_X + 8.0 * number)
        editor.window.redraw()
        editor.window.frame(0.0)

    return 1000 * cpu_seconds(frame)


def costs_in_turns() -> Iterator[tuple[str, list[float], list[float]]]:
    """Each gesture's name, and its frames' costs in a small mission and in a large one."""
    with editing(crowd=False) as small, editing(crowd=True) as large:
        for (name, in_small), (_, in_large) in zip(gestures(small), gestures(large), strict=True):
            small_costs, costs = [], []
            for first in range(0, _FRAMES, _TURN):
                numbers = range(first, first + _TURN)
                small_costs += [frame_cost_ms(small, in_small, number) for number in numbers]
                costs += [frame_cost_ms(large, in_large, number) for number in numbers]
            yield name, small_costs[_WARM_UP:], costs[_WARM_UP:]


def measure() -> list[Row]:
    costs, ratios = defaultdict[str, list[float]](list), defaultdict[str, list[float]](list)
    for _ in range(_RUNS):
        for name, small, large in costs_in_turns():
            costs[name] += large
            ratios[name] += map(truediv, large, small)
    with editing(crowd=True) as editor:
        for _, gesture in gestures(editor):
            gesture(_MIDDLE_X)  # After these, the file lists its heights too.
        save_ms = 1000 * cpu_seconds(partial(editor.document.save, editor.document.path))
    rows = [Row(f"editor, {THINGS:,} things: save", [save_ms], "ms")]
    for name in costs:
        rows += [
            Row(f"editor, {THINGS:,} things: {name}, a frame", costs[name], "ms"),
            Row(f"editor: {name}, against a small mission", ratios[name], "×", at_most=_MAX_RATIO),
        ]
    return rows
