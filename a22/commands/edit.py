import os
from pathlib import Path
from typing import Annotated

import typer

from a22 import completion
from a22.output import say_path, warn
from flight.editing.document import Document
from flight.missions.mission import mission_path
from replay import ReplayError
from viewer.editor.saving import autosave_folder
from viewer.editor.screen import Editor
from viewer.launch import open_app


def run(
    mission: Annotated[
        str | None,
        typer.Argument(
            help="A TOML file, new or old, or a built-in name, which opens as a copy.",
            show_default="an empty map",
            metavar="MISSION",
            autocompletion=completion.missions,
        ),
    ] = None,
) -> None:
    """Edit a mission in a window. The file of each trial flight is printed.

    The number keys choose a tool, F5 flies from the middle of the view and returns, and Ctrl+S
    saves.

    Example: a22 edit raid.toml
    """
    if mission and not os.path.lexists(f"{mission}.toml"):
        try:
            mission_path(mission)
        except ReplayError as error:
            raise ReplayError(f"{error}; for a new one, write {mission}.toml") from None
    document = Document(mission, Path(), autosave_folder())
    with open_app(warn, say_path) as app:
        app.window.run(Editor(app, document))
