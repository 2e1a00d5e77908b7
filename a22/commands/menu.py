"""What `a22` does when it is given no command."""

from a22 import main
from a22.output import note, say_path, warn
from viewer.launch import open_app
from viewer.screens.title import Title
from viewer.ui.display import NoDisplayError


def menu() -> int | None:
    try:
        with open_app(warn, say_path) as app:
            app.window.run(Title(app))
    except NoDisplayError as error:
        note(f"a22: {error}, so running `a22 demo` instead")
        return main.run(["demo"])
    return None
