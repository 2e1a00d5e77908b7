"""One small set of widgets, each worked by keyboard, mouse and gamepad. They know no game."""

from viewer.widgets.base import Label, Widget, column, row
from viewer.widgets.controls import Button, Choice, Slider, Toggle
from viewer.widgets.field import TextField
from viewer.widgets.form import Dialog, Form
from viewer.widgets.listbox import ListBox
from viewer.widgets.text_edit import TextEdit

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
