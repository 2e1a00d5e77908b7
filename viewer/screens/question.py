"""A dialog that must be answered."""

from viewer.ui.widgets import Dialog


class Question(Dialog):
    """Going back takes the first answer, which should be the one that loses nothing."""

    def back(self) -> None:
        self.buttons[0].on_press()
