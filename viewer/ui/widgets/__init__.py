"""One small set of widgets, each worked by keyboard, mouse and gamepad. They know no game."""

from viewer.ui.widgets.base import Label, Widget, column, row
from viewer.ui.widgets.controls import Button, Choice, Slider, Toggle
from viewer.ui.widgets.field import TextField
from viewer.ui.widgets.form import Dialog, Form
from viewer.ui.widgets.listbox import ListBox
from viewer.ui.widgets.text_edit import TextEdit

__all__ = [
    "Button",
    "Choice",
    "Dialog",
    "Form",
    "Label",
    "ListBox",
    "Slider",
    "TextEdit",
    "TextField",
    "Toggle",
    "Widget",
    "column",
    "row",
]
