"""The menus' choice of difficulty, which is kept in the settings."""

from flight.missions.difficulty import DIFFICULTIES
from viewer.screens.app import App
from viewer.ui.widgets import Choice


def difficulty_choice(app: App) -> Choice[str]:
    def keep(difficulty: str) -> None:
        app.settings.difficulty = difficulty
        app.save_settings()

    options = [(name.title(), name) for name in DIFFICULTIES]
    return Choice("Difficulty", options, app.settings.difficulty, keep)
